"""The words around a place in normalised text, as far as its sentence goes."""


def sentence_before(text: str, at: int, reach: int) -> str:
    """At most `reach` characters."""
    return text[max(0, at - reach) : at].rpartition("。")[2]


def sentence_after(text: str, at: int, reach: int) -> str:
    """At most `reach` characters."""
    return text[at : at + reach].partition("。")[0]
