import shutil

import pytest

import decisis
from decisis.corpus.reading.settings import Reading
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import sync_documents
from decisis.review.queueing import fill_queue
from decisis.review.releases import version_of
from decisis.review.session import EditorSession
from decisis.review.settings import QueueSettings
from decisis.review.subject_resolver import SubjectResolver
from decisis.samples import sample


@pytest.fixture
def model_path(quick_models, tmp_path):
    return shutil.copy(quick_models["subjects"], tmp_path / "subjects.decisis")


@pytest.fixture
def model(model_path):
    return decisis.load(model_path)


@pytest.fixture
def database(location):
    with ReviewDatabase(location, create=True) as database:
        yield database


@pytest.fixture
def queued(database, model, model_path):
    """The 48 English samples, 20 of them queued and 4 of those for the audit."""
    sync_documents(database, [sample("decisions_en.jsonl")], Reading())
    fill_queue(database, model, version_of(model_path), QueueSettings(size=20, audit_share=0.2))
    return database


@pytest.fixture
def session(queued, model):
    return lambda editor="first": EditorSession(queued, SubjectResolver(model), editor)
