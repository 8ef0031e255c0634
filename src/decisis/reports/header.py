"""What a model file says about itself (task, training data, settings), as a table."""

from decisis.judgment.networks.settings import NetworkSettings
from decisis.learning.model_file import Header
from decisis.reports.tables import Table

LABELS_SHOWN = 12


def header_table(header: Header, title: str) -> Table:
    left_out = {"method", *_unused(header)}
    settings = {
        k: v for k, v in header.settings.items() if v not in (None, []) and k not in left_out
    }
    if "taxonomy" in settings:
        settings["taxonomy"] = f"of {len(settings['taxonomy']['labels'])} labels"
    rows = {
        "Task": header.task,
        "Method": header.method,
        "Language": header.pipeline.language,
        "Trained on": ", ".join(f"{n:,} {what}" for what, n in header.counts.items())
        + (" (fictional data, not for real cases)" if header.fictional else ""),
        **{kind.capitalize(): _abridged(names) for kind, names in header.labels.items()},
        "Validation": ", ".join(
            f"{k.replace('_', ' ')} {v:.1f}" for k, v in header.validation.items()
        )
        or ("none: the model is unvalidated" if header.task == "subjects" else ""),
        "Settings": ", ".join(f"{name} {value}" for name, value in settings.items()),
        "Data hash": header.data_hash[:16],
        "Made by": f"Decisis {header.decisis}, file format {header.format}",
    }
    return Table(title, ["Field", "Value"], [row for row in rows.items() if row[1]])


def _unused(header: Header) -> set[str]:
    """The file stores every setting of its task, also those of parts that the model lacks."""
    settings = header.settings
    if header.task == "subjects":
        return set() if settings.get("augment") else {"alpha"}
    of_networks = NetworkSettings.model_fields.keys() - {"seed"}
    if settings.get("method") == "svm":
        return of_networks - {"segmented"} | {"network"}
    if settings.get("method") != "default":
        return {"network"}
    # A network that was trained and did not help is not in the file.
    return set() if header.details.get("network") else of_networks


def _abridged(names: list[str]) -> str:
    more = "; …" if len(names) > LABELS_SHOWN else ""
    return f"{len(names)}: {'; '.join(names[:LABELS_SHOWN])}{more}"
