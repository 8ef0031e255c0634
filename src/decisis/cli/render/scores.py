"""A scored label of either task, with its evidence."""

from decisis.cli.render.terminal import say
from decisis.learning.answers import Scored

BAR_WIDTH, QUOTE_LENGTH = 10, 220  # characters


def percent(score: float) -> str:
    return ">99%" if score >= 0.995 else f"{score:.0%}"


def show_scored(scored: Scored, prefix: str = "") -> None:
    filled = round(BAR_WIDTH * scored.score)
    bar = "█" * filled + "·" * (BAR_WIDTH - filled)
    say(f"  {bar} {percent(scored.score):>4}  {prefix}{scored.label}")
    for passage in scored.evidence or ():
        text = passage.reference or " ".join(passage.text.split())
        shortened = text if len(text) <= QUOTE_LENGTH else f"{text[:QUOTE_LENGTH]}…"
        say(f"      {passage.start}–{passage.end}  {shortened}", "dim")
