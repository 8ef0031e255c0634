"""The options that narrow a search of an index."""

from difflib import get_close_matches
from typing import Any, Final

from decisis.cli.option_groups import Flag, Values
from decisis.errors import InputError
from decisis.similar.index import Index

_NAMED: Final = ("label", "area", "provision", "court")
FILTERS: dict[str, Any] = {
    **dict.fromkeys(_NAMED, str),
    **dict.fromkeys(("since", "until"), Flag(str, metavar="DAY")),
}


def check_filters(archive: Index, chosen: Values) -> None:
    """Refuse a filter that matches nothing: a typo would look as if there were no such decision."""
    for kind in _NAMED:
        if kind in chosen and not archive.browse(**{kind: chosen[kind]}, limit=0).total:
            near = "; ".join(get_close_matches(chosen[kind], archive.counts(kind), n=5, cutoff=0))
            hint = f"The nearest names are: {near}." if near else f"Leave --{kind} out."
            cause = f'{archive.path} has no document with the {kind} "{chosen[kind]}". {hint}'
            raise InputError(cause, "bad-setting")
