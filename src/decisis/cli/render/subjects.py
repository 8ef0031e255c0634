"""A document's subjects, for a person at a terminal."""

from decisis.cli.render.scores import show_scored
from decisis.cli.render.terminal import say
from decisis.subjects.answers import UNVALIDATED, Subjects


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
