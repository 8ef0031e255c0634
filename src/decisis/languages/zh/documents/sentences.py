"""One sentence as a verdict words it: 判处有期徒刑三年,缓刑四年,并处罚金二万元."""

import re

from decisis.corpus.records import Penalty
from decisis.languages.zh.documents.records import Sentence
from decisis.languages.zh.durations import DURATION, length_of
from decisis.languages.zh.numerals import DIGITS, NUMBER, number_value

_PRINCIPAL = re.compile(
    "(?P<life>无期徒刑)|(?P<death>死刑)(?P<suspended>[,、(]?(?:宣告)?缓[期刑])?|(?P<exempt>免[予于除](?:刑事)?处[罚分])"
    "|(?:(?P<fixed>徒刑|有期)|(?P<detention>拘役)|(?P<surveillance>管制))[刑期徒为:,、]*"
)
_PROBATION = re.compile("(?:缓[刑期](?:执行|期限?)?|考验期[限间]?)[为:,]?")
_GRANTED = re.compile("(?:^|[,;。个月年日]|宣告)缓刑")
_FINE = re.compile(
    f"罚金(?:人民币?|[各计为合:,¥]|数额)*((?>{NUMBER}))(?![年月日]|[0-9{DIGITS}十拾])"
)
_FINE_LAST = re.compile(f"处以?(?:人民币)?({NUMBER})元的?罚金")
_FINED = re.compile("(?:[并单]处|判处|^|,)罚金(?![已于在限自的])")
_TIMED = {"fixed": Penalty.FIXED_TERM, "detention": Penalty.DETENTION}
_TIMED["surveillance"] = Penalty.SURVEILLANCE


def read_sentence(text: str) -> Sentence:
    """The first principal penalty in `text`, with its probation and fine."""
    stated = _FINE.search(text) or _FINE_LAST.search(text)
    fine = _yuan(stated[1]) if stated else None if _FINED.search(text) else 0
    for found in _PRINCIPAL.finditer(text):
        if found["exempt"]:
            return Sentence(Penalty.EXEMPT, 0)
        if found["life"] or found["death"]:
            death = Penalty.SUSPENDED_DEATH if found["suspended"] else Penalty.DEATH
            return Sentence(Penalty.LIFE if found["life"] else death, fine=fine)
        if length := DURATION.match(text, found.end()):
            penalty = _TIMED[found.lastgroup or ""]
            return Sentence(penalty, *length_of(length), read_probation(text, length.end()), fine)
    if re.search("有期|徒刑|拘役|管制", text):  # whose length is masked or mistyped
        return Sentence(probation_months=read_probation(text), fine=fine)
    if fine != 0:
        return Sentence(Penalty.FINE, 0, fine=fine)
    return Sentence(Penalty.DEPRIVATION, 0) if "剥夺政治权利" in text else Sentence()


def _yuan(numeral: str) -> float:
    value = number_value(numeral)
    return float(value) if value % 1 else int(value)


def read_probation(text: str, start: int = 0) -> int | None:
    for found in _PROBATION.finditer(text, start):
        if length := DURATION.match(text, found.end()):
            return length_of(length)[0]
    return None if _GRANTED.search(text, start) else 0
