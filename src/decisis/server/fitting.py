"""Training a model of either task on an upload, as a job that reports its stages."""

from collections.abc import Iterator
from pathlib import Path

from decisis.corpus.records import Document
from decisis.judgment.predictor import JudgmentPredictor
from decisis.server.corpus import UploadedCorpus
from decisis.server.jobs import Run
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.examples import NothingToLearnError
from decisis.subjects.taxonomy.drafting import draft_taxonomy


def judgment_model(corpus: UploadedCorpus, run: Run) -> JudgmentPredictor:
    model = JudgmentPredictor().fit(_read_then_train(corpus, run))
    origins = ((u, corpus.as_uploaded(u.origin)) for u in model.intake_.unused)
    unused = [u.model_copy(update={"origin": origin}) for u, origin in origins]
    run.results |= {"used": model.intake_.used, "unused": unused}
    return model


def subject_model(
    corpus: UploadedCorpus, vocabulary: Path | None, draft: bool, run: Run
) -> SubjectClassifier:
    """With `draft`, subjects are proposed if there are neither labels nor a vocabulary."""
    try:
        return SubjectClassifier(taxonomy=vocabulary).fit(_read_then_train(corpus, run))
    except NothingToLearnError:
        if vocabulary or not draft:
            raise
    taxonomy = draft_taxonomy(run.counting("drafting", corpus)).taxonomy
    run.results["drafted"] = len(taxonomy.labels)
    return SubjectClassifier(taxonomy=taxonomy).fit(_read_then_train(corpus, run))


def _read_then_train(corpus: UploadedCorpus, run: Run) -> Iterator[Document]:
    yield from run.counting("reading", corpus)
    run.begin("training")
