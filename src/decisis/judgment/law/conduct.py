"""What one defendant did, and which of the law's conditions it meets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from decisis.judgment.law.elements import Element, element_terms, find_element

_MINOR_INJURIES = ("minor_injury", "minor_injury_1", "minor_injury_2")
# Circumstances that follow from a count. The law's 多次 is three times or more.
_COUNTED = {
    "death": ("deaths", 1),
    "serious_injury": ("serious_injuries", 1),
    "repeated": ("times", 3),
}
# A user who denies the circumstance on the right also denies what was read of the one on the left.
_PART_OF = {
    "deaths": "death",
    "several_dead": "death",
    "death_by_flight": "flight",
    "serious_injuries": "serious_injury",
    "robbery_in_a_home": "home_entry",
    "dwelling": "home_entry",
    "from_the_person": "pickpocketing",
    "several_occasions": "repeated",
    "left_the_scene": "flight",
    "armed_affray": "weapon",
    "improvised_weapon": "weapon",
    "plea_agreement": "guilty_plea",
    "major_meritorious_service": "meritorious_service",
}


@dataclass(frozen=True, slots=True)
class Conduct:
    """`amounts` has drugs in grams of heroin, and `day` is the day of the offence.

    `given` names the amounts and circumstances that the user supplied. `upper_bounds` names the
    amounts that may partly belong to another charge or defendant.
    """

    text: str
    amounts: Mapping[str, float]
    circumstances: Mapping[str, bool]
    day: date
    province: str | None = None
    given: frozenset[str] = frozenset()
    upper_bounds: frozenset[str] = frozenset()


class Inquiry:
    """Answers questions on one conduct, and searches its text at most once for each element."""

    __slots__ = ("_answers", "amounts", "conduct", "elements")

    def __init__(self, conduct: Conduct) -> None:
        self.conduct, self.amounts = conduct, conduct.amounts
        self.elements: list[Element] = []
        self._answers: dict[str, bool] = {}
        if conduct.given:
            self.amounts = {k: n for k, n in conduct.amounts.items() if not self._is_denied(k)}

    def holds(self, name: str) -> bool:
        answer = self._answers.get(name)
        if answer is None:
            answer = self._answers[name] = self._holds(name)
        return answer

    def meets(self, conditions: Iterable[tuple[str, bool]]) -> bool:
        """Whether each circumstance is present or absent, as its condition asks."""
        for name, present in conditions:  # noqa: SIM110 (a generator costs more than the test)
            if self.holds(name) != present:
                return False
        return True

    def mentions(self, name: str) -> bool:
        """Whether the text itself affirms an element, or any other wording."""
        element = find_element(name, self.conduct.text)
        if element and element not in self.elements:
            self.elements.append(element)
        return element is not None

    def _holds(self, name: str) -> bool:
        conduct = self.conduct
        stated = conduct.circumstances.get(name)
        if name in conduct.given and stated is not None:
            return stated
        if name == "injury":
            return any(map(conduct.circumstances.get, _MINOR_INJURIES))
        if name == "ungraded_injury":
            return not self.holds("injury") and not self.holds("serious_injury")
        if counted := _COUNTED.get(name):
            count, least = counted
            if (enough := self.amounts.get(count, 0) >= least) or count in conduct.given:
                return enough
        if name not in element_terms() or not conduct.text:
            return bool(stated) and not (conduct.given and self._is_denied(name))
        if stated is not None and not counted:
            return stated
        # The general reader takes any 死亡 for a death, and misses 捅死; the element decides.
        return not (conduct.given and self._is_denied(name)) and self.mentions(name)

    def _is_denied(self, name: str) -> bool:
        whole, conduct = _PART_OF.get(name, ""), self.conduct
        denied = whole in conduct.given and not conduct.circumstances.get(whole, True)
        return denied and name not in conduct.given
