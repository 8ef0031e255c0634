"""What a subject model says about a document."""

from decisis.learning.answers import Answer, Scored

UNVALIDATED = "This model is unvalidated: too few labelled documents have been seen to measure it."


class ScoredSubject(Scored):
    """`id` is the taxonomy's or, for a label that none lists, its name in lower case."""

    id: str
    uri: str | None = None


class Subjects(Answer):
    """`labels` are those given, best first. `reason` says why a text was not labelled at all.

    `language` is there if the reason is the text's language.
    `unvalidated` marks a model that has had too few labelled documents to be measured.
    """

    labels: list[ScoredSubject]
    runners_up: list[ScoredSubject] = []  # noqa: RUF012
    reason: str | None = None
    language: str | None = None
    unvalidated: bool = False

    def ranked(self) -> tuple[list[ScoredSubject], list[ScoredSubject]]:
        return self.labels, self.runners_up
