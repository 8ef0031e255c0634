"""decisis review status"""

from typing import TYPE_CHECKING

from decisis.cli.render.terminal import say, show_table
from decisis.cli.review.database import DEFAULT_DATABASE, Database, open_database
from decisis.reports.tables import Cell, Table

if TYPE_CHECKING:
    from decisis.review.database import ReviewDatabase

REMEDIES = {
    "missed": "add synonyms or narrower terms, or review it by itself",
    "rejected": "make its name and synonyms more specific, or merge it",
    "never-suggested": "add the words that decisions use for it, or remove it",
}


def review_status(database: Database = DEFAULT_DATABASE) -> None:
    """Show how far the review has come, what it has gained, and which subjects need attention."""
    with open_database(database) as review:
        from decisis.review.progress import MIN_AUDITED, progress

        show_status(review)
        now = progress(review)
    if now.curve:
        rows = [[p.verdicts, p.audited, p.micro_f1, p.macro_f1] for p in now.curve]
        note = "The suggestions after so many verdicts, scored on the settled audit documents."
        show_table(
            Table("Learning curve", ["Verdicts", "Audited", "Micro-F1", "Macro-F1"], rows, note)
        )
    else:
        say(f"The learning curve needs {MIN_AUDITED} settled audit documents.")
    if now.attention:
        cells: list[list[Cell]] = [
            [a.label, a.confirmed, a.missed, a.rejected, REMEDIES[a.problem]] for a in now.attention
        ]
        header = ["Label", "Confirmed", "Missed", "Rejected", "What would help"]
        show_table(Table("Subjects that need attention", header, cells))


def show_status(database: "ReviewDatabase") -> None:
    from decisis.review.status import status

    now = status(database)
    say(f"{database.name} holds {now.documents:,} documents; {now.waiting:,} wait in the queue.")
    say(f"Editors have settled {now.settled:,} and given {now.answers:,} single answers.")
    say(f"The audit set has {now.audit:,} documents, of which {now.audited:,} are settled.")
    for editor, made in now.editors.items():
        say(f"  {editor}: {made:,}")
