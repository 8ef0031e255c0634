"""Cutting the text of a statute into its articles."""

import re

from decisis.languages.zh.numerals import number_value

_NUMERAL = "[一二三四五六七八九十百千零〇]+"
_HEADING = re.compile(
    rf"^[#*\s]*第(?P<number>{_NUMERAL})(?P<unit>[条编章节])(?:之(?P<inserted>{_NUMERAL}))?\**(?=[\s【]|$)"
    r"|^[#*\s]*附\s*[则件]"
)


def split_articles(text: str) -> dict[str, str]:
    """By number, with "133-1" for 第一百三十三条之一. An article ends at the next heading."""
    articles: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if heading := _HEADING.match(line):
            lines, line = [], line[heading.end() :].strip()
            if heading["unit"] == "条":
                numbers = filter(None, heading.group("number", "inserted"))
                articles.setdefault("-".join(str(int(number_value(n))) for n in numbers), lines)
        lines.append(line)
    return {number: "\n".join(filter(None, lines)) for number, lines in articles.items()}
