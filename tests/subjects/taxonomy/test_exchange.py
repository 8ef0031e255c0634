"""Importing and exporting vocabularies."""

from itertools import combinations

import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

from decisis import DecisisError, read_taxonomy, write_taxonomy
from decisis.subjects.taxonomy.languages import same_language
from decisis.subjects.taxonomy.schema import Taxonomy

PREFIXES = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix : <http://example.org/law/> .
"""
SKOS = f"""{PREFIXES}
:tort a skos:Concept; skos:prefLabel "Tort"@en, "Delikt"@de; skos:narrower :fraud .
:crime a skos:Concept; xl:prefLabel [xl:literalForm "Crime"@en]; skos:notation "C" .
:fraud a skos:Concept; skos:prefLabel "Fraud"@en, "Betrug"@de; skos:broader :crime, :old;
    skos:altLabel "Deceit"@en, "Täuschung"@de; skos:scopeNote "Gain by a lie."@en .
:old a skos:Concept; skos:prefLabel "Cheating"@en; owl:deprecated true; dct:isReplacedBy :fraud .
"""


@pytest.fixture
def read(tmp_path):
    def reader(name, text, language=None, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_taxonomy(tmp_path / name, language)

    return reader


def test_skos_keeps_uris_languages_synonyms_notes_and_several_parents(read):
    taxonomy = read("v.ttl", SKOS)
    assert [subject.name for subject in taxonomy.labels] == ["Crime", "Fraud", "Tort"]
    assert taxonomy.find("fraud").model_dump(exclude_defaults=True, mode="json") == {
        "id": "fraud",
        "name": "Fraud",
        "uri": "http://example.org/law/fraud",
        "broader": ["crime", "tort"],
        "synonyms": ["Deceit"],
        "note": "Gain by a lie.",
        "translations": {"de": {"name": "Betrug", "synonyms": ["Täuschung"]}},
        "formerly": ["http://example.org/law/old"],
    }
    for name in ("http://example.org/law/old", "betrug", "Deceit"):
        assert taxonomy.current_name(name) == "Fraud"


@pytest.mark.parametrize("language", ["de", "german"])
def test_names_are_in_the_language_asked_for_where_there_is_one(read, language):
    taxonomy = read("v.ttl", SKOS, language)
    assert [subject.name for subject in taxonomy.labels] == ["Crime", "Betrug", "Delikt"]
    assert taxonomy.find("fraud").translations["en"].note == "Gain by a lie."


@pytest.mark.parametrize("suffix", ["yaml", "ttl", "nt", "rdf", "csv", "xlsx"])
def test_an_export_is_read_back_the_same(read, tmp_path, suffix):
    taxonomy = read("v.ttl", SKOS.replace("dct:isReplacedBy", "dct:relation"))
    write_taxonomy(taxonomy, tmp_path / f"out.{suffix}")
    assert read_taxonomy(tmp_path / f"out.{suffix}") == taxonomy


@pytest.mark.parametrize("suffix", ["yaml", "ttl", "rdf", "csv"])
@given(
    st.text("ab1 :#;|=,[]<>'\"\\&%ő盗", max_size=8).map(lambda text: " ".join(f"{text}x".split()))
)
def test_any_id_and_name_survive_an_export(tmp_path_factory, suffix, text):
    child = {"id": "child", "name": "Child", "broader": [text], "synonyms": [text]}
    taxonomy = Taxonomy(labels=[{"id": text, "name": f"{text}y"}, child])
    write_taxonomy(taxonomy, path := tmp_path_factory.getbasetemp() / f"any.{suffix}")
    assert set(read_taxonomy(path).labels) == set(taxonomy.labels)


def test_an_export_says_what_its_format_cannot_hold(read, tmp_path, caplog):
    write_taxonomy(read("v.ttl", SKOS), tmp_path / "out.tsv")
    assert "no place for the labels' broader, formerly, note, synonyms" in caplog.text
    first = (tmp_path / "out.tsv").read_text("utf-8").splitlines()[0]
    assert first == "<http://example.org/law/crime>\tCrime\tC"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("v.csv", "id,name,broader\n1,Tort,\n2,Remedies,1\n3,Equity,\n4,Remedies,3\n"),
        (
            "v.csv",
            "Title\r\n\r\nTerm;Parent\r\nTort;\r\nRemedies;tort\r\nEquity;\r\nRemedies;Equity",
        ),
        ("v.tsv", "label\tbroader\nTort\t\nRemedies\tTort\nEquity\t\nRemedies\tEquity\n"),
        ("v.txt", "Tort\n  Remedies\n\nEquity\n\tRemedies\nTort\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_repeated_name_is_qualified_by_its_parent(read, name, text, encoding):
    taxonomy = read(name, text, encoding=encoding)
    assert [(s.name, taxonomy.ancestors(s.name)) for s in taxonomy.labels] == [
        ("Tort", ()),
        ("Remedies (Tort)", ("Tort",)),
        ("Equity", ()),
        ("Remedies (Equity)", ("Equity",)),
    ]


def test_listed_names_may_differ_only_in_accents_or_punctuation(read):
    taxonomy = read("v.txt", "Kár\n  Egy\nKar\n  Kettő\nA/B\nA, B\n")
    assert [(s.id, s.broader) for s in taxonomy.labels] == [
        ("kár", ()),
        ("kár.egy", ("kár",)),
        ("kar", ()),
        ("kar.ketto", ("kar",)),
        ("a/b", ()),
        ("a, b", ()),
    ]


def test_no_two_languages_are_taken_for_one():
    names = [name for name in Stemmer.algorithms() if "porter" not in name] + ["plain"]
    assert [pair for pair in combinations(names, 2) if same_language(*pair)] == []
    assert same_language("ga", "irish")


def test_a_row_for_each_parent_makes_one_subject(read):
    taxonomy = read("v.csv", "id,name,broader\na,A,\nb,B,a\nc,C,b\nc,C,a\n")
    assert (taxonomy.ancestors("C"), taxonomy.depth("C")) == (("B", "A"), 2)


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        (
            "v.csv",
            "id,name,broader\na,A,\nb,B,z\n",
            'row 3: the broader term "z" of "B" is missing',
        ),
        ("v.csv", "id,name,broader\nr,R,\na,A,c\nb,B,a\nc,C,b\n", "row 3: .* A → C → B → A"),
        ("v.csv", "id,name,broader\na,A,a\n", "row 2: .*cycle: A → A"),
        ("v.csv", "id,name\na,A\na,B\n", 'row 3: "a" already stands for "A"'),
        ("v.csv", "id,name\na,A\nb,\n", "row 3: there is no name"),
        ("v.csv", "id,name,broader\na,X,\nb,X,\nc,C,X\n", "row 4: .*ambiguous"),
        ("v.csv", "Tort\nEquity\n", 'no "name" column'),
        ("v.tsv", "<urn:a>\tA\nB\n", "line 2: expected a URI"),
        ("v.txt", "\n", "no subjects"),
        ("v.ttl", SKOS + ":crime skos:broader :gone .", r"law/crime>: .*law/gone.* is missing"),
        ("v.ttl", SKOS + ":crime skos:broader :fraud .", "law/crime>: .*Crime → Fraud → Crime"),
        ("v.ttl", PREFIXES + ":a :b", "not valid Turtle"),
        ("v.rdf", "<rdf:RDF>\n<a>", "not valid RDF/XML"),
        (
            "v.yaml",
            "labels:\n- {id: a, name: A}\n- {id: b, name: B, broader: z}",
            "line 3: .*missing",
        ),
        ("v.yaml", "labels:\n- {id: a, name: A, phrases: a}", '"language" is missing'),
    ],
)
def test_a_mistake_is_reported_with_its_place(read, name, text, says):
    with pytest.raises(DecisisError, match=f"{name}.*{says}"):
        read(name, text)


def test_annifs_four_files_hold_one_vocabulary(shared):
    folder = shared / "data/vocabularies/archaeology"
    names = ("subjects.tsv", "subjects.csv", "yso-archaeology.ttl", "yso-archaeology.rdf")
    tsv, csv, turtle, xml = (read_taxonomy(folder / name, "fi") for name in names)
    assert tsv == csv and turtle == xml
    assert (len(tsv.labels), len(xml.labels)) == (125, 130)
    assert tsv.find("p10073").uri == "http://www.yso.fi/onto/yso/p10073"
    assert xml.find("p10073").name == tsv.find("p10073").name
