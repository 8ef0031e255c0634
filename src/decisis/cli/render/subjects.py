"""A document's subjects, for a person at a terminal."""

from decisis.cli.render.terminal import say
from decisis.learning.answers import Scored
from decisis.subjects.answers import UNVALIDATED, Subjects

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


def show_subjects(answer: Subjects) -> None:
    say(answer.id, "bold")
    for scored in answer.labels:
        show_scored(scored)
    if not answer.labels:
        say(f"  No label. {answer.reason or ''}")
    if answer.unvalidated:
        say(f"  {UNVALIDATED}", "dim")
    if answer.runners_up:
        listed = ", ".join(f"{s.label} {s.score:.0%}" for s in answer.runners_up)
        say(f"  Less likely: {listed}", "dim")
    say()
