"""The heading of a court document: what it is, of which court, and under which number."""

import re

from decisis.languages.zh.documents.records import Area, Heading, Kind

HEAD = 1500  # characters in which a title may stand, since a web page or a draft's cover may lead

_YEAR = r"[(\[〔【]?(?:19|20)[0-9]{2}[)\]〕】]"
_SERIAL = r"[一-鿿0-9()×xX*-]{1,24}?[0-9×xX*]\)?号(?:之[一二三四五六七八九十]+)?"
NUMBER = re.compile(_YEAR + _SERIAL)
_OWN_NUMBER = re.compile(
    rf"(?:\(刑事部分\)|案号:?)?({_YEAR}{_SERIAL}|(?:(?![书院])[一-鿿]){{0,12}}(?:{_YEAR}(?:{_SERIAL}|[0-9]+号)|字第?[0-9]+号))"
)
_TITLE = re.compile("(?:判决|裁定|调解|决定|起诉)书")
_AREAS: dict[str, Area] = {
    **{"刑": "criminal", "民": "civil", "商": "civil"},
    **{"行": "administrative", "执": "enforcement"},
}
_AREA = re.compile("(刑事(?:附带民事(?:公益诉讼)?)?|民事|行政(?:赔偿)?|执行)$")
_NUMBERED_AREA = re.compile("[刑民商行执](?=.?[初终再更申抗监恢异复特]|[0-9字])")
_KINDS: dict[str, Kind] = {"判决书": "judgment", "裁定书": "ruling", "起诉书": "indictment"}
_COURT = re.compile("[一-鿿×xX*]{1,60}?(?:法院|检察院)")
_BEFORE_COURT = re.compile("^.*(?:[决定解诉]书|文书内容|中华人民共和国(?!最高))")
_FIRST_PARTY = re.compile(
    "原?(?:公诉|抗诉)机关|(?:原审)?(?:上诉|自诉|被告|申请|申诉|被不起诉)|原告|罪犯|再审申请人"
    "|附带民事诉讼原告"
)
# In the facts, a decision that is only mentioned is told in a sentence: 依据…判决书,甲应偿还….
_PROSE = re.compile("[。,]")
_CIVIL_PARTY = re.compile("原告(?!人)|被上诉人")


def read_heading(text: str, breaks: set[int]) -> tuple[Heading, int] | None:
    """With the offset at which it ends. `breaks` are where the tidied `text` had white space."""
    titles: list[re.Match[str]] = []
    number, end = None, 0
    for title in _TITLE.finditer(text, 0, HEAD):
        own = _OWN_NUMBER.match(text, title.end())
        after = own.end() if own else title.end()
        party = _FIRST_PARTY.match(text, after)
        # A site or a clerk may put another title first, and the court's follows at once.
        leads = not _PROSE.search(text, end, title.start())
        if (leads and (party or after in breaks)) or (own and party and not titles):
            titles.append(title)
            number, end = own[1] if own else number, after
        if titles and (party or not leads):
            break
    if not titles:
        return None
    before = text[max(0, titles[0].start() - 60) : titles[-1].start()]
    return _heading(before, titles[-1][0], number, text[end : end + 6]), end


def _heading(before: str, title: str, number: str | None, party: str) -> Heading:
    kind = "other" if before.endswith("不") else _KINDS.get(title, "other")
    stated = _AREA.search(before) or _NUMBERED_AREA.search(number or "")
    area = _AREAS[stated[0][0]] if stated else "civil" if party.startswith("原告") else "criminal"
    courts = _COURT.findall(before)
    stage = (number or "")[-14:]
    retrial = "再" in stage
    appeal = "终" in stage or ("初" not in stage and party.startswith(("上诉", "抗诉", "原公诉")))
    prosecutors = kind == "indictment" or bool(courts and courts[-1].endswith("检察院"))
    return Heading(
        kind,
        area,
        _BEFORE_COURT.sub("", courts[-1]) if courts else None,
        number and case_number(number),
        None if retrial or prosecutors else 2 if appeal else 1,
        retrial,
    )


def implied_heading(text: str, reasons: str) -> Heading:
    """Of a decision that was copied without its heading."""
    civil = _CIVIL_PARTY.search(text) and "被告人" not in text
    kind: Kind = "ruling" if "裁定如下" in reasons[-6:] else "judgment"
    return Heading(kind, "civil" if civil else "criminal")


def case_number(written: str) -> str:
    """In the official form, whichever brackets were typed: （2017）沪0120刑初684号."""
    return re.sub(r"^[(\[〔【]?([0-9]{4})[)\]〕】]", r"（\1）", written)
