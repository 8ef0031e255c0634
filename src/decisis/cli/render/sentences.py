"""A court's sentence in words."""

from decisis.corpus.records import Penalty

PENALTIES = {
    Penalty.ACQUITTED: "acquitted",
    Penalty.NOT_LIABLE: "not criminally liable",
    Penalty.EXEMPT: "exempted from punishment",
    Penalty.FINE: "a fine alone",
    Penalty.DEPRIVATION: "loss of political rights alone",
    Penalty.SURVEILLANCE: "public surveillance (管制)",
    Penalty.DETENTION: "detention (拘役)",
    Penalty.FIXED_TERM: "fixed term",
    Penalty.LIFE: "life imprisonment",
    Penalty.SUSPENDED_DEATH: "death, suspended for two years",
    Penalty.DEATH: "death",
}


def length(months: int, days: int = 0) -> str:
    """In years and months, as a court pronounces it."""
    parts = zip((*divmod(months, 12), days), ("year", "month", "day"), strict=True)
    return " ".join(f"{n} {unit}{'s' * (n != 1)}" for n, unit in parts if n) or "0 months"


def sentence_of(
    penalty: Penalty | None, months: int | None, probation: int | None, days: int = 0
) -> str:
    """`probation` is None where it was granted for an unknown time."""
    if not penalty:
        return "sentence unreadable"
    served = f" of {length(months or 0, days)}" if months or days else ""
    period = f" for {length(probation)}" if probation else ""
    return f"{PENALTIES[penalty]}{served}{f', suspended{period}' * (probation != 0)}"
