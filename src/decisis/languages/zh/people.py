"""Finding the names of people and of ethnic groups, so that they can be masked."""

import re

from decisis.languages.zh.name_characters import (
    COMMON_SURNAMES,
    DOUBLE_SURNAMES,
    GIVEN_NAME,
    NEVER_LAST,
    NOT_IN_NAME,
    ORDINARY_WORDS,
    SURNAME,
    SURNAMES,
    TRANSLITERATED,
)
from decisis.languages.zh.name_ends import mention_ends
from decisis.text.normalising import Span

_LOOK_ALIKES = """
黄金 白金 白银 高峰 高大 高利 高山 高平 高新 高清 高明 高贵 文明 文学 金华 金子 万元 余元 万家
石子 叶子 方正 方家 江河 孙子 牛子 付清 白天 白花 黄花 林子 毛利 毛子 任家 康海 田林 于东 于家
于春 于秋 于冬 于山 于立 于新 于大 于小 于正 于天 于世 于文 于林 于洪 于信 于思 于义 于光 于平
于宁 向东 向阳 向家 向大 向小 向山 向银 向金 向林 常平 安宁 安康 武艺 钱家 关卡 施信 杨林 李子
段大 段小 程大 程小 张大 余家 余天 余根 万顺 黎明 周才 夏天 龙虎 雷雨 石山 田家 易成 路东 陆生
易明 付宝
"""
_NOT_NAMES = frozenset(_LOOK_ALIKES.split())
_ROLES = (
    "被害人|受害人|证人|民警|同案[犯人]|被告人|嫌疑人|检察员|辩护人|失主|名叫|我叫|朋友|妻子|丈夫"
)
_INDEX = r"(?:[0-9]{1,2}(?![0-9.,]?[0-9]|[年月日时点元万千克次人名个余多岁周部辆台包]))?"
_LAST_CHARACTER = f"(?=[{GIVEN_NAME}])(?!{ORDINARY_WORDS}|[{NEVER_LAST}])."
_ENDING = f"(?:[甲乙丙丁戊己庚辛壬癸]|[A-H](?![0-9A-Za-z×])|{_LAST_CHARACTER})?{_INDEX}"

_SECOND_HALF = "|".join(f"(?<={name[0]}){name[1]}" for name in DOUBLE_SURNAMES.split("|"))
_FIRST_HALVES = "".join(name[0] for name in DOUBLE_SURNAMES.split("|"))

# Each pattern begins with a character class, which lets the regex engine skip ahead.
_MASKED_NAME = re.compile(
    f"[某{SURNAMES}{_FIRST_HALVES}](?:(?<=某)某*"
    f"|(?=.{{0,2}}某)(?<![0-9][万余])(?:[0-9]{{1,2}}|(?<![于向])[{GIVEN_NAME}]|{_SECOND_HALF})?某+"
    # After any but a common surname, ×× more often hides a word than a name.
    f"|(?<=[{COMMON_SURNAMES}])(?<![于向])[0-9]{{0,2}}[×Xx*]{{1,3}}(?![×A-Za-z*])){_ENDING}"
)
_UNMASKED_NAME = re.compile(
    f"[{COMMON_SURNAMES}](?:(?=[{GIVEN_NAME}])(?!{ORDINARY_WORDS}|(?<=[于向])[{COMMON_SURNAMES}])(?:.{_LAST_CHARACTER}|{_LAST_CHARACTER})"
    "|[甲乙丙丁]|先生|女士|小姐|师傅|老板|(?<=[老小阿][^包段金白])|(?<=张)三|(?<=李)四|(?<=王)五|(?<=赵)六)"
)
_AFTER_ROLE = re.compile(
    f"(?:{_ROLES})(?![{SURNAMES}][0-9]{{0,2}}[某×]|[{NOT_IN_NAME}])(?!陈述|家属|方[^{GIVEN_NAME}]|全部|陆续|盘查|解救|{ORDINARY_WORDS})"
    f"([{TRANSLITERATED}]{{3,8}}|[\u4e00-\u9fff]{{1,2}}(?=[0-9]{{0,2}}某)"
    f"|{SURNAME}(?![{NOT_IN_NAME}])[\u4e00-\u9fff](?:{_LAST_CHARACTER})?)"
)
_DOTTED = re.compile(f"[{TRANSLITERATED}某]{{1,8}}(?:[·•・][{TRANSLITERATED}某]{{1,8}})+")
ETHNICITY = (
    "(?:(?:汉|壮|满|回|苗|维吾尔|维|土家|彝|蒙古|蒙|藏|布依|侗|瑶|朝鲜|白|哈尼|哈萨克|黎|傣|畲|傈僳|仡佬"
    "|东乡|高山|拉祜|水|佤|纳西|羌|土|仫佬|锡伯|柯尔克孜|达斡尔|景颇|毛南|撒拉|布朗|塔吉克|阿昌|普米"
    "|鄂温克|怒|京|基诺|德昂|保安|俄罗斯|裕固|乌孜别克|门巴|鄂伦春|独龙|塔塔尔|赫哲|珞巴)族|少数民族)+"
)
_ETHNIC = re.compile(ETHNICITY)
_LONGEST_ETHNICITY = max(map(len, re.findall(r"\w+", ETHNICITY)))


def find_names(text: str) -> list[Span]:
    """Spans in normalised `text`, which may overlap: 王某, 李×1, 张建国, 老陈, 艾力·买买提."""
    spans = [match.span() for match in _MASKED_NAME.finditer(text)]
    for match in _UNMASKED_NAME.finditer(text):
        start, end = match.span()
        if match[0][:2] not in _NOT_NAMES or end - start > 2:
            spans.append((start - (end - start == 1), end))  # a lone surname follows 老, 小 or 阿
    for name in set(_AFTER_ROLE.findall(text)):
        for end in mention_ends(text, name):
            if len(name) > 1 or "某" in text[end : end + 3]:
                spans.append((end - len(name), end))
    if "·" in text or "•" in text or "・" in text:
        spans += [match.span() for match in _DOTTED.finditer(text)]
    return spans


def find_ethnicities(text: str) -> list[Span]:
    if (first := text.find("族")) < 0:
        return []
    stretch = max(0, first - _LONGEST_ETHNICITY), text.rfind("族") + 1
    return [match.span() for match in _ETHNIC.finditer(text, *stretch)]
