"""The documents that a search has found, for a person at a terminal."""

import re
from itertools import pairwise

from decisis.cli.render.terminal import console, printable, say
from decisis.similar.entries import Entry, Listing, Matches

MOST_COUNTED = 5  # names of each kind


def show_matches(matches: Matches) -> None:
    from rich.padding import Padding

    say(matches.id, "bold")
    for match in matches.similar:
        say(f"  {match.score:.2f}  {match.id}  {_details(match)}".rstrip())
        console().print(Padding(printable(match.opening), (0, 0, 1, 8), style="dim", expand=False))
    if not matches.similar:
        say("  No document is similar.\n")


def show_listing(listing: Listing, offset: int) -> None:
    from rich.padding import Padding
    from rich.text import Text

    for place, hit in enumerate(listing.entries, offset + 1):
        say(f"{place:4}  {hit.id}  {_details(hit)}".rstrip(), "bold")
        words = Text(style="dim")
        if passage := hit.passage:
            cuts = [
                passage.start,
                *sorted({at for mark in passage.marks for at in mark}),
                passage.end,
            ]
            for start, end in pairwise(cuts):
                piece = re.sub(
                    r"\s+", " ", passage.text[start - passage.start : end - passage.start]
                )
                marked = any(a <= start < b for a, b in passage.marks)
                words.append(printable(piece), "not dim underline" if marked else "")
        else:
            words.append(printable(hit.opening))
        console().print(Padding(words, (0, 0, 1, 6), expand=False))
    shown = f"{offset + 1:,} to {offset + len(listing.entries):,} of " if listing.entries else ""
    say(f"{shown}{listing.total:,} found.")
    for kind, counts in listing.counts.items():
        if commonest := [f"{name} {n:,}" for name, n in list(counts.items())[:MOST_COUNTED]]:
            say(f"  By {kind}: {'; '.join(commonest)}", "dim")


def _details(match: Entry) -> str:
    parts = ["; ".join(match.labels) + (" (predicted)" if match.predicted else ""), match.area]
    parts += [match.court, match.date]
    parts += [f"article {', '.join(match.articles)}"] if match.articles else []
    if term := match.term:
        parts.append("death" if term.death else "life" if term.life else f"{term.months} months")
    parts += [f"fine {match.fine:,.0f} yuan"] if match.fine else []
    return " · ".join(filter(None, parts))
