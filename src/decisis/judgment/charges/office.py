"""The offences that a state functionary (国家工作人员, article 93) cannot commit in office."""

import re

# The same act by a functionary is 贪污, 挪用公款 or 受贿 (articles 271, 272 and 163).
_OF_PRIVATE_STAFF = frozenset({"职务侵占", "挪用资金", "非国家工作人员受贿"})
_PUBLIC_POST = re.compile(
    "任[^,;。]{0,25}?(?:政府|[^结布格]局|[财税政法管]所|街道办|法院|[小中大]学|学校|卫生院|国有|事业单位)"
    "[^,;。]{0,20}(?:期间|职务|便利|时)"
)
# A private body, a village's own affairs, or work that is no public duty.
_NOT_PUBLIC = re.compile(
    "民办|私立|民营|培训|驾驶|临时|协管|非国家|村[委主支会民]|任[^,;。]{0,30}(?<!国有)公司"
)


def barred_by_office(offence: str, text: str) -> bool:
    """Whether `offence` is one of private staff, and normalised `text` tells of a public post."""
    return (
        offence in _OF_PRIVATE_STAFF
        and bool(_PUBLIC_POST.search(text))
        and not _NOT_PUBLIC.search(text)
    )
