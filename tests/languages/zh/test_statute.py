from decisis.languages.zh.statute import split_articles


def test_an_article_ends_at_the_next_heading_and_not_at_a_mention():
    text = (
        "第二编　分则\n第一百三十三条　甲。\n乙。\n\n第一百三十三条之一　丙。\n"
        "第一百三十三条规定的丁。\n第三章　戊\n己\n**第二百零一条** 庚。\n附　则\n辛"
    )
    assert split_articles(text) == {
        "133": "甲。\n乙。",
        "133-1": "丙。\n第一百三十三条规定的丁。",
        "201": "庚。",
    }
