"""Patterns for the names of acts in English, and their canonical spelling."""

import re
from functools import lru_cache

from decisis.references import australia, echr, eu
from decisis.references.citations import CACHE_SIZE, NO_ACT
from decisis.references.common_law.provisions import ARTICLE, REGULATION, RULE, SECTION

AGREEMENT = "Agreement"
# The head nouns of acts' names, each with the units that such an act is divided into.
HEADS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["Act", "Ordinance", "Bill"], (SECTION,)),
    **dict.fromkeys(["Code", "Law", "Decree", "Charter", "Statute"], (SECTION, ARTICLE)),
    **dict.fromkeys(["Constitution", echr.CONVENTION, "Covenant", "Treaty", "Order"], (ARTICLE,)),
    **dict.fromkeys([*eu.ENGLISH.kinds, AGREEMENT], (ARTICLE,)),
    "Rules": (RULE,),
    "Regulations": (REGULATION,),
    echr.PROTOCOL: (echr.PROTOCOL,),  # its own unit, so that bare articles stay the Convention's
}
_HEAD = "|".join(head for head in HEADS if head != "Decision")
# These say what kind of act is meant, and no more than "the Regulation" which one.
QUALIFIED_HEAD = r"(?:Implementing|Delegated)\sRegulation|Framework\sDecision"
_DIVISION = (
    "The|Part|Chapter|Cap|Schedule|Sections?|Articles?|Arts?|Rule|Reading|Paragraphs?|Mrs?|Ms|Mdm"
)
NOT_IN_NAME = (
    f"{_DIVISION}|This|That|These|Those|An?|Under|In|If|As|By|For|From|On|To|Of|Per|See|Both|And"
    "|But|Nor|Or|Although|While|When|Where|Whether|Neither|Thus|Since|Because|Unlike|Like|Its|Our"
    "|Their|Such|Any|Each|No|Does|Is|Was|Before|After|Pursuant|According|Relevant|With|Only|It"
    "|Nothing|However|Applying|Citing|Invoking|Relying|Following|Compare|Accord"
)
"""Capitalised words that are no part of a name, mostly because they open a sentence."""

_WORD = rf"(?=[A-Z])(?!(?:{_DIVISION})\b)[\w&-]++(?:['’`](?:\w++|(?<=s.)(?=\s)))?+"
_CONNECTIVE = (
    r"(?:(?<=Freedom\s)of\s+the|(?<=Protection\s)of\s+the|of(?:\s+the(?=\s+People))?"
    r"|and|for|on|by|to|in|at|from|(?<=s\s)with|etc\.?|&|[Aa]gainst(?:\s+the)?)"
)
_QUALIFIER = r"\([A-Z][^()]{1,90}\)\s+"
# The start of "Housing Grants, Construction and Regeneration Act", but not of a list of acts.
_BEFORE_COMMA = (
    r"(?:(?<=[Tt]he\s)|(?<=\n))(?:[A-Z]\w++\s)?[A-Z][a-z]++,(?<!Act,)(?<!Code,)\s"
    rf"(?=(?:(?!{_HEAD}){_WORD}\s){{1,2}}and\s)"
)
_TITLE = (
    rf"(?:{_BEFORE_COMMA})?"
    rf"(?:{_WORD}\s+(?:(?=[A-Z])|(?<![A-Z]\s){_CONNECTIVE}\s+|(?:{_QUALIFIER}){{1,2}})){{0,12}}?"
)
_LINKS_TOPIC = "Against|Concerning|Establishing|(?<!Rules )Relating"
# A head noun counts only at the end of the title, so not the "Law" of "Civil Law Act".
_ENDS_TITLE = (
    rf"(?![\w-]| (?=[A-Z][a-z])(?!(?:{NOT_IN_NAME}|Order|Rev|{_LINKS_TOPIC})\b)"
    rf"|\s(?:{_QUALIFIER}|of\s[A-Z]\w+\s)?(?:Act|Ordinance|Bill|Rules|Regulations)\b"
    rf"|(?<=.. Law|lation)\sand\s(?:(?:[A-Z]\w++|of)\s){{1,5}}?(?:{_QUALIFIER})?Act\b)"
)
# What follows "Convention on" or "Code of". It may end a heading, so it continues on the next
# line only after an adjective.
_NO_OTHER_ACT = rf"(?!(?:\w+\s){{0,2}}(?:{_HEAD})\b)"
_TOPIC = (
    rf"\s+(?:the\s+)?{_WORD}(?:(?: |(?<=al|il|an)\s+|\s(?:of|on|for|against|with)\s+(?:the\s+)?"
    rf"|\sand\s+{_NO_OTHER_ACT}|\sor\s(?=[A-Z][a-z]++(?!\s[A-Z0-9])){_NO_OTHER_ACT}"
    # A comma is part of the topic in a list of single words: "Cruel, Inhuman or Degrading".
    rf"|(?:,\s(?=[A-Z][a-z])(?!(?:{_HEAD}|{NOT_IN_NAME})\b)[a-zA-Z]++){{1,4}}"
    rf"\s(?:and|or)\s{_NO_OTHER_ACT}){_WORD}){{0,14}}+"
)
_TREATY_LINK = "(?:[Cc]oncerning|[Ee]stablishing)"
DATE = r"[0-9]{1,2}\s[A-Z][a-z]+\s[0-9]{4}"
_YEAR = r"(?:1[6-9]|20)[0-9]{2}(?![0-9/]|\sRev|\sEd|\sU\.?N\.?T)"
YEAR = rf"(?:,?\s{_YEAR})?"
# Also "Act of 1930" in the United States, and "Act 32 of 1998" in South Africa.
_ENACTED = (
    rf"(?:,?\s{_YEAR}|(?<=Act|ode|[0-9]{{3}}|.[\s0-9][0-9])(?:\s[0-9]{{1,3}})?\sof\s{_YEAR})?"
)
_TITLED_ACT = (
    rf"{_TITLE}(?:{_HEAD}){_ENDS_TITLE}(?:{eu.ENGLISH.number_after_title}|(?=\s+[0-9ACENRa-r[])"
    rf"(?:(?<=Code|ules|tion|ions|rter|tute|eaty)\s+of(?!\sthe\s\w+\s(?:Act|Code)){_TOPIC}"
    r"|(?<=tion|nant|eaty|ocol|Code| Law| Act|ment)(?<!tution)(?<![a-z]{4} Act)"
    rf"\s+(?:on|[Aa]gainst|for(?=\sthe\sPro)|[Rr]elating\sto|(?<=ment\s){_TREATY_LINK}){_TOPIC}"
    rf"|\s+\[?[Nn]o\]?\.?\s?[0-9]{{1,5}}(?:[/-][0-9A-Z]{{1,4}})?"
    r"|(?<=.Law|cree)\s[0-9]{1,4}/[0-9]{2,4}"
    rf"|(?<=e Law|e Act|ecree)\sof\s{DATE}))?"
    rf"(?:\s\((?:Northern\s)?Ireland\)(?=\s{_YEAR}))?{_ENACTED}"
    rf"(?:{australia.PATTERN}|\s(?:{_QUALIFIER}){{1,2}}(?:Order|Regulations)\s{_YEAR})?"
)
# Other jurisdictions' names are tried first. The lookahead lists their initials, for speed.
_EUROPEAN = f"{echr.PROTOCOL_PATTERN}|{eu.ENGLISH.pattern}|{eu.ACCESSION_PATTERN}"
NAME = rf"(?=[AC-FIPRST])(?:{_EUROPEAN})|{_TITLED_ACT}"
ACRONYM = r"[A-Z](?:[a-z]|rim)?[A-Z][A-Za-z]{0,6}\b(?:\([A-Z]{1,4}\)[A-Z]{1,3}\b)?"

_EDITION = (
    r",?\s*(?:\((?:Cap|Chapter|c\s|No|OJ|[0-9]{4}|[A-Z][A-Za-z]{1,3}(?=\)))[^()]{0,60}+\)"
    r"|(?:Cap|Chapter)\.?\s?[0-9]{1,3}[A-Z]?\b(?!,\s[AS]))"
)
_PARENTHETICAL = rf",?\s*\([^()“\"]{{1,70}}+\)|{_EDITION}|,?\s+as\s+amended|\s+of\s+{DATE}"
_UNQUOTED_ALIAS = (
    r"(?:here(?:in)?after:?\s+(?:referred\sto\sas\s+)?"
    rf"|(?=(?:the\s+)?(?:{ACRONYM}{YEAR}|(?:[A-Z0-9]\w*+\s){{0,3}}?(?:{_HEAD}))[)\]])(?!UK|NZ))"
)
DEFINITION = (
    rf"(?:(?=,?\s*(?:[(\[C]|as\s|of\s))(?:(?:{_PARENTHETICAL}){{0,3}}?,?\s*[(\[]"
    rf"(?:[^()“\"‘`']{{0,45}}+[“\"‘`']|{_UNQUOTED_ALIAS})(?:[Tt]he\s+)?"
    rf"(?P<alias>[A-Z0-9][^()”\"’`'\]]{{0,40}}+)[”\"’`']?\s?[)\]]|(?:{_EDITION}){{0,2}}))?"
)
"""What may follow a name: its chapter and edition, and the short name that the text gives it."""

_FOREIGN_NAME = r"(?!(?:that|this|said)\s)[^\W\d][^()\n;:‘“]{3,220}+"
_TRANSLATED_HEAD = rf"(?:[A-Z][\w-]*+\s){{0,5}}?(?:{_HEAD})\b"
TRANSLATED = re.compile(
    rf"\sof\s(?:the\s)?(?P<foreign>{_FOREIGN_NAME})"
    rf"\((?:the\s)?(?P<name>{_TRANSLATED_HEAD}[^()\n;‘“]{{0,300}}+)"
    r"(?:\)|(?=;))"
)
"""After a provision: "of the Umsatzsteuergesetz (Law on turnover tax)"."""

_PRIVATE = "(?:Agreement|Contract|Deed|Lease|Policy|Plan|Report|Manual|Guide)"
# A translated title has no capitals to show where it ends, so it runs to a verb or a stop.
_LAW_ON_TOPIC = (
    r"Law\son\s(?!the\s[A-Z])[a-z][\w-]*+(?:\s[\w-]++){0,12}?"
    r"(?=\s?[,.;:()\[\]’”]|\Z|\s(?:(?:provid|stat)e[sd]?"
    r"|is|are|was|were|ha[sd]|do(?:es)?|must|lays|reads|that|which|as|in\s(?:the|force|so)|of\s[0-9]"
    r"|(?:and|or)\s(?:of|in|that|[A-Z]\w+))\b)"
)
# The act after a provision: "s 5 of the Wills Act", "s 5 in ...", "s 5 CPC", "s 5, Wills Act".
OF_ACT = (
    r"(?:\s(?:\((?:[Aa]rt\.|[a-z]{3,}\s)[^()]{1,50}\)|et\sseq\.?|ff\.?|in\sfine|respectively)"
    r"|,\s(?:first|second|third|fourth|last)\s(?:sentence|(?:sub)?paragraph|indent|limb))?"
    r"(?:,?\s+\[?(?:(?:both\s|all\s)?of|(?:in|to)(?P<after_in>))\s+\[?"
    r"(?:(?:(?:Part|Chapter|Title|Book)\s\w+|the\s\w+\s(?:version|edition))\s+of\s+)?"
    r"(?:(?:[Tt]he|that|this|our|its)\s+\[?)?+"
    r"(?:(?:said|same|new|old|former|latter|current|then|amended|repealed|above|present"
    r"|revised|principal|relevant|applicable|aforementioned|aforesaid|above-mentioned)\s+)?+"
    r"|[^\S\n]\[?(?=[A-Z])(?P<adjacent>)|,\s(?=[A-Z][a-z]|[A-Z]+\s[12][0-9]{3})(?P<after_comma>))"
    # After "of", any other noun ("of the lease") is captured too, and rules the citation out.
    rf"(?P<name>(?:Act|[A-Z]{{2,6}}+)(?=[,.;:)\]]| (?!o[fn]|no|dir|reg|concerning)[a-z])"
    rf"|{_LAW_ON_TOPIC}"
    rf"|(?:[0-9]{{4}}\s)?(?:{NAME}"
    rf"|(?(after_comma)(?=[A-Z]+\s[12]))(?:(?(adjacent)(?!))(?:UK|[A-Z][a-z]+)\s)?{ACRONYM}"
    rf"(?!\s{_PRIVATE})(?:\s(?:directive|regulation)\b|{YEAR}))"
    r"|(?(adjacent)(?!))(?(after_comma)(?!))"
    rf"(?:(?:(?i:{QUALIFIED_HEAD})|directive|regulation|convention|law|statute|decree"
    r"|(?:(?!of|the|and)[a-z]+\s){0,2}code)\b"
    r"|(?(after_in)(?!))(?!(?:which|it|same|act|Part)\b)[\w'’-]+(?: [A-Z]\w+){0,4}))"
)

_TREATY = re.compile(
    rf"Agreement (?:on|{_TREATY_LINK}) (?!(?:Mon|Tues|Wednes|Thurs|Fri)day|Costs)"
    r"|(?:Association|Withdrawal|Free Trade|Trade and Co-?operation|Europe|EEA|TRIPs|TRIPS|WTO"
    r"|Schengen|Peace|Taxation|Readmission|Headquarters) Agreement"
)
_ENGLISH_WORD = re.compile(r"\b(?:the|of|and|to|that|which|was|with|under|by|[Aa]greement)\b")
# The topic after a number is left out.
_NUMBERED = re.compile(r"[\w -]+? (?:[0-9]+/[0-9]+|No [0-9]+(?! of [0-9]))(?= [a-z])")
_PARTY = "Plaintiff|Defendant|Appellant|Appellee|Respondent|Petitioner|Claimant|Applicant"
_POSSESSIVE = re.compile(rf"'s?$|^(?:{_PARTY})(?:'s|s') ")
_LOWER_CASE_HEAD = re.compile(rf"(?:\w+ ){{0,2}}(?:{'|'.join(HEADS).lower()})")
_COMMA_BEFORE_YEAR = re.compile(r",(?= \d{4}\Z)")
_NOT_LEGISLATION = re.compile(
    r"(?:Time|Voyage|Bareboat|Demise|Head) Charter|(?:Postal|Post|Zip|Source|Dress|Area) Code"
    r"|.*Internet Protocol|.*Regulation of (?!.*Act).*|(?:OF|TO|AND|IN|UK|NZ)(?: [0-9]+)?"
    r"|(?:Title|Part|Chapter|Book) [IVX]+|(?:\w+ )?(?:Sch|Schedule|Annex)(?: \w+)?"
    rf"|(?:Company|Club|Society|Association|{_PARTY})(?:'s)? (?:Constitution|Rules)"
    r"|(?:Court|Consent|Purchase|Variation) Order|.*Code of (?:Conduct|Practice|Ethics).*"
)


def is_treaty(agreement: str) -> bool:
    """Most agreements are contracts. A treaty has a topic, or is of a kind that states make."""
    return bool(_TREATY.search(agreement))


def is_foreign(words: str) -> bool:
    return not _ENGLISH_WORD.search(words)


@lru_cache(CACHE_SIZE)
def canonical(written: str) -> str:
    """The name as printed, unless its jurisdiction has a canonical one. NO_ACT if it is no law."""
    name = " ".join(written.split()).replace("’", "'").replace("`", "'").replace("[No]", "No")
    if _LOWER_CASE_HEAD.fullmatch(name):  # "that directive", "the general tax code"
        name = re.sub(r"\b[a-z]", lambda initial: initial[0].upper(), name)
    if name.startswith("Act ") and re.fullmatch(eu.ACCESSION_PATTERN, name):
        return eu.ACCESSION
    if known := eu.ENGLISH.canonical(name) or echr.canonical(name) or australia.canonical(name):
        return known
    if numbered := _NUMBERED.match(name):
        return numbered[0]
    if _NOT_LEGISLATION.fullmatch(name) or name[0].islower():
        return NO_ACT
    return _POSSESSIVE.sub("", _COMMA_BEFORE_YEAR.sub("", name))
