"""Searching and browsing indexes. Queries go in the body, since proxies log URLs."""

from fastapi import APIRouter, Request
from pydantic import ConfigDict, Field
from starlette.exceptions import HTTPException

from decisis.learning.answers import FrozenModel
from decisis.server.bodies import Body, JsonResponse, Text
from decisis.server.loaded_model import FICTIONAL_NOTICE
from decisis.server.messages import language_of, translate_answer
from decisis.server.registry import Registry, RegistryDep, lookup
from decisis.similar.entries import Entry, Listing, Matches, Paging, Search
from decisis.similar.index import MAX_QUERY, QUERY_HELP

router = APIRouter(prefix="/v1/indexes", tags=["Archive"])


class IndexSummary(FrozenModel):
    name: str
    task: str
    language: str
    documents: int
    notice: str | None


class Facets(FrozenModel):
    """How many documents have each label, or each charge, and each area."""

    labels: dict[str, int]
    areas: dict[str, int]


class SimilarRequest(Search, Body):
    model_config = ConfigDict(str_max_length=None)  # `Search` limits strings to a filter's length

    text: Text
    model: str | None = Field(None, description="A subject model, whose labels refine the order.")


class BrowseRequest(Paging, Body): ...


class SearchRequest(BrowseRequest):
    query: Text = Field(
        "",
        max_length=MAX_QUERY,
        description=QUERY_HELP,
    )


class DocumentRequest(Body):
    id: Text


class EntryWithText(Entry):
    text: str


@router.get("")
def indexes(registry: RegistryDep) -> list[IndexSummary]:
    """The indexes that hold any documents."""
    return [
        IndexSummary(
            name=name,
            task="judgment" if index.holds_cases else "subjects",
            language=index.language,
            documents=len(index),
            notice=_notice(registry, name).get("notice"),
        )
        for name, index in registry.indexes.items()
        if len(index)
    ]


@router.get("/{name}")
def facets(name: str, registry: RegistryDep) -> Facets:
    index = lookup(registry.indexes, name, "index")
    return Facets(labels=index.counts("label"), areas=index.counts("area"))


@router.post("/{name}/similar", response_model=Matches)
def similar(
    name: str, body: SimilarRequest, request: Request, registry: RegistryDep
) -> JsonResponse:
    """The documents nearest to a text."""
    model = None if body.model is None else registry.loaded(body.model).model
    search = body.model_dump(include=set(Search.model_fields))
    (found,) = lookup(registry.indexes, name, "index").stream([body.text], model=model, **search)
    answer = translate_answer(found.to_dict(), language_of(request))
    return JsonResponse(answer | _notice(registry, name))


@router.post("/{name}/search", response_model=Listing)
def search(name: str, body: SearchRequest, registry: RegistryDep) -> JsonResponse:
    """A page of the documents that match, with their total and their counts by each filter."""
    listing = lookup(registry.indexes, name, "index").search(**dict(body))
    page = listing.model_dump(mode="json", exclude_unset=True)
    return JsonResponse(page | _notice(registry, name))


@router.post("/{name}/browse", response_model=Listing)
def browse(name: str, body: BrowseRequest, registry: RegistryDep) -> JsonResponse:
    """A search by filters alone, the latest documents first."""
    return search(name, SearchRequest(**dict(body)), registry)


@router.post("/{name}/document", response_model=EntryWithText)
def document(name: str, body: DocumentRequest, registry: RegistryDep) -> JsonResponse:
    """One document with its text."""
    index = lookup(registry.indexes, name, "index")
    entry, text = index.get(body.id), index.text(body.id)
    if entry is None or text is None:
        raise HTTPException(404, "The index has no document of that id.")
    return JsonResponse(entry.to_dict() | {"text": text} | _notice(registry, name))


def _notice(registry: Registry, name: str) -> dict[str, str]:
    """Marks a demo model's index, whose documents are fictional."""
    return {"notice": FICTIONAL_NOTICE} if registry.is_fictional(name) else {}
