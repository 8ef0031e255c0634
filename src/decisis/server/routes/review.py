"""Routes for editors: fetching the next document and recording verdicts."""

from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from decisis.learning.answers import FrozenModel
from decisis.review.entries import Entry, Key
from decisis.review.items import ReviewItem, review_item
from decisis.review.listing import Reviewed, reviewed
from decisis.review.session import Assignment, EditorSession
from decisis.review.status import Status, status
from decisis.server.bodies import JsonResponse, Text
from decisis.server.loaded_model import ModelInfo
from decisis.server.review_context import EditorRequest, LabelName, ReviewContext, ReviewDep

router = APIRouter(prefix="/v1/review/{name}", tags=["Review"])


class HoldRequest(EditorRequest):
    release: list[Key] | None = Field(
        None, max_length=100, description="The editor's holds to give up. All, unless given."
    )


class NextRequest(HoldRequest):
    label: LabelName | None = Field(None, description="Review only this label, with yes or no.")


class OpenRequest(NextRequest):
    document: Text = Field(max_length=2000, description="Its key or its id.")


class ListRequest(EditorRequest):
    kind: Literal["document", "skip"] = Field(description="Settled, or skipped by this editor.")
    offset: int = Field(0, ge=0, lt=2**31)


class ActionRequest(EditorRequest):
    uid: Key | None = Field(None, description="The card's. Sent twice, an action is recorded once.")


class UndoRequest(HoldRequest, ActionRequest):
    entry: Key | None = Field(None, description="The entry's uid. The latest, unless given.")


class SkipRequest(NextRequest, ActionRequest):
    key: Key


class VerdictRequest(ActionRequest):
    key: Key
    overrule: bool = Field(False, description="Replace a colleague's verdict, without a conflict.")
    follows: Key | Literal[""] | None = Field(None, description="The card's.")


class AnswerRequest(VerdictRequest):
    label: LabelName
    applies: bool


class SettleRequest(VerdictRequest):
    labels: dict[LabelName, bool] = Field(
        max_length=500, description="Those left out do not apply."
    )


class NextItem(FrozenModel):
    """`card` is the document to review, or null if none is left. `labels` can be added to it."""

    card: ReviewItem | None
    status: Status
    labels: list[str]
    model: ModelInfo


@router.post("/next", response_model=NextItem)
def next_document(body: NextRequest, review: ReviewDep) -> JsonResponse:
    """Reserve the most useful document that no other editor has, for half an hour."""
    session = review.session(body)
    return _next_item(review, session, session.next(body.label))


@router.post("/open", response_model=NextItem)
def open_document(body: OpenRequest, review: ReviewDep) -> JsonResponse:
    """Reserve a particular document, even one that is settled or was skipped."""
    session = review.session(body)
    return _next_item(review, session, session.open(body.document, body.label))


@router.post("/documents")
def reviewed_documents(body: ListRequest, review: ReviewDep) -> Reviewed:
    """A page of the settled or the skipped documents, latest first."""
    return reviewed(review.session(body), body.kind, body.offset)


@router.post("/settle")
def settle(body: SettleRequest, review: ReviewDep) -> Entry:
    """Decide all of a document's labels. The entry is on disk before the response.

    The status is 409 if another editor has taken or decided the document meanwhile.
    """
    return review.published(review.session(body).settle(body.key, body.labels))


@router.post("/answer")
def answer(body: AnswerRequest, review: ReviewDep) -> Entry:
    """Decide one label."""
    return review.published(review.session(body).answer(body.key, body.label, body.applies))


@router.post("/skip")
def skip(body: SkipRequest, review: ReviewDep) -> Entry:
    """Leave a document to the other editors."""
    return review.session(body).skip(body.key, body.label)


@router.post("/undo", response_model=NextItem)
def undo(body: UndoRequest, review: ReviewDep) -> JsonResponse:
    """Withdraw the editor's latest entry, and reserve its document again."""
    session = review.session(body)
    if (assignment := session.undo(body.entry)) and assignment.undone:
        review.published(assignment.undone)
    return _next_item(review, session, assignment)


def _next_item(
    review: ReviewContext, session: EditorSession, assignment: Assignment | None
) -> JsonResponse:
    item = NextItem(
        card=review_item(session, assignment, review.model) if assignment else None,
        status=status(review.database),
        labels=session.labels(),
        model=review.info,
    )
    return JsonResponse(item.model_dump(mode="json", exclude_unset=True))
