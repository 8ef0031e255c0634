"""SKOS, in Turtle, N-Triples or RDF/XML."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

from decisis.corpus.reading.decoding import decode
from decisis.errors import InputError
from decisis.files import replacing
from decisis.progress import log
from decisis.subjects.taxonomy.exchange.concepts import MADE_UP_URI, Concept, uri_of, wordings
from decisis.subjects.taxonomy.mistakes import TaxonomyError
from decisis.subjects.taxonomy.schema import Taxonomy

KEPT = ("id", "uri", "notation", "broader", "synonyms", "note", "translations", "provisions")
SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
PROVISION = URIRef(f"{MADE_UP_URI}provision")
_WRITTEN_AS = {".ttl": "turtle", ".nt": "nt"}

# It logs a traceback for each literal that it cannot convert, such as a date in another form.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)


def read_concepts(path: Path, data: bytes) -> list[Concept]:
    """Deprecated concepts are left out. One that another replaces is among its former ids."""
    graph = _parse(path, data)
    broader = defaultdict(list)
    inverted = ((child, parent) for parent, child in graph.subject_objects(SKOS.narrower))
    for child, parent in sorted({*graph.subject_objects(SKOS.broader), *inverted}):
        broader[child].append(parent)
    typed = set(graph.subjects(RDF.type, SKOS.Concept))
    retired = {c for c, flag in graph.subject_objects(OWL.deprecated) if str(flag) in ("true", "1")}
    linked = {*broader, *(parent for parents in broader.values() for parent in parents)}
    schemes = set(graph.subjects(RDF.type, SKOS.ConceptScheme))
    concepts = {}
    for node in sorted((typed | linked) - retired - schemes, key=str):
        if (concept := _concept(graph, node, path)).names:
            concept.broader = [
                str(p) for p in broader[node] if p not in retired and p not in schemes
            ]
            concepts[node] = concept
        elif node in typed:
            log.warning("%s has no name, and is left out.", concept.place)
    for node in sorted(retired, key=str):
        successors = [
            concepts[n] for n in graph.objects(node, DCTERMS.isReplacedBy) if n in concepts
        ]
        if len(successors) == 1:
            successors[0].formerly.append(str(node))
    return list(concepts.values())


def _parse(path: Path, data: bytes) -> Graph:
    content = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    is_xml = path.suffix.lower() not in _WRITTEN_AS and not content.startswith((b"@", b"#", b"P"))
    source = content if is_xml else decode(data, None)
    try:  # without `publicID`, relative URIs would be resolved against the working folder
        return Graph().parse(data=source, format="xml" if is_xml else "turtle", publicID="file:///")
    except Exception as error:  # its parsers raise all kinds
        cause = " ".join(str(error).partition(" at ^ in")[0].replace("of <>", "").split())[:200]
        kind = "RDF/XML" if is_xml else "Turtle"
        raise TaxonomyError(f"{path}: is not valid {kind} ({cause}). Mend it.") from None


def _concept(graph: Graph, node: Any, path: Path) -> Concept:
    values = defaultdict(list)
    for predicate, value in graph.predicate_objects(node):
        values[predicate].append(value)

    def texts(*predicates: URIRef) -> dict[str, list[str]]:
        """By language. SKOS-XL labels and structured notes keep their text one link away."""
        found = defaultdict(list)
        for value in (
            value for predicate in predicates for value in sorted(values[predicate], key=str)
        ):
            inner = (graph.value(value, link) for link in (SKOS_XL.literalForm, RDF.value))
            literal = value if isinstance(value, Literal) else next(filter(None, inner), None)
            if isinstance(literal, Literal) and (text := " ".join(literal.split())):
                found[(literal.language or "").lower()].append(text)
        return {language: list(dict.fromkeys(some)) for language, some in found.items()}

    def untagged(predicate: URIRef) -> list[str]:
        return [text for some in texts(predicate).values() for text in some]

    names = texts(SKOS.prefLabel, SKOS_XL.prefLabel) or texts(RDFS.label)
    return Concept(
        place=f"{path}, <{node}>",
        names={language: some[0] for language, some in names.items()},
        id=next(iter(untagged(DCTERMS.identifier)), None),
        uri=str(node) if isinstance(node, URIRef) else f"{MADE_UP_URI}{node}",
        notation=next(iter(untagged(SKOS.notation)), None),
        synonyms=texts(SKOS.altLabel, SKOS.hiddenLabel, SKOS_XL.altLabel, SKOS_XL.hiddenLabel),
        notes={k: " ".join(some) for k, some in texts(SKOS.scopeNote, SKOS.definition).items()},
        provisions=untagged(PROVISION),
    )


def write(taxonomy: Taxonomy, target: Path) -> None:
    graph = Graph()
    for triple in _triples(taxonomy):
        graph.add(triple)
    try:
        data = graph.serialize(
            format=_WRITTEN_AS.get(target.suffix.lower(), "xml"), encoding="utf-8"
        )
    except Exception as error:  # a bare Exception, for a URI with a space or bracket
        raise InputError(f"{target}: cannot be written: {error}", "bad-value") from None
    with replacing(target) as path:
        path.write_bytes(data)


def _triples(taxonomy: Taxonomy) -> Iterator[tuple[URIRef, URIRef, URIRef | Literal]]:
    for subject in taxonomy.labels:
        node = URIRef(uri_of(subject))
        yield node, RDF.type, SKOS.Concept
        yield node, DCTERMS.identifier, Literal(subject.id)
        if subject.notation:
            yield node, SKOS.notation, Literal(subject.notation)
        for parent in taxonomy.parents(subject):
            yield node, SKOS.broader, URIRef(uri_of(parent))
            yield URIRef(uri_of(parent)), SKOS.narrower, node
        yield from ((node, PROVISION, Literal(text)) for text in subject.provisions)
        for language, wording in wordings(subject, taxonomy).items():
            texts = [(SKOS.prefLabel, wording.name), (SKOS.scopeNote, wording.note)]
            texts += [(SKOS.altLabel, synonym) for synonym in wording.synonyms]
            tag = language.replace("_", "-") or None
            yield from ((node, kind, Literal(text, lang=tag)) for kind, text in texts if text)
