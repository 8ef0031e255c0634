from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decisis import DecisisError, read, read_taxonomy
from decisis.samples import sample
from decisis.subjects.taxonomy.file import write_taxonomy
from decisis.subjects.taxonomy.rules import Rules
from decisis.subjects.taxonomy.schema import Subject, Taxonomy

START = "language: en\nareas: [Civil]\nlabels:\n- id: a\n  name: A\n"  # five lines


def written(tmp_path, text, encoding="utf-8"):
    (tmp_path / "t.yaml").write_bytes(text.encode(encoding))
    return tmp_path / "t.yaml"


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (START + "  phrase: [x]\n", 6, 'unknown key "phrase". Use phrases'),
        (START + "  filter:\n    expression: [x]\n", 7, "Use expressions"),
        (START + "- name: B\n", 6, '"id" is missing'),
        (START + "- id: b\n  name: a\n", 7, 'already stands for "A"'),
        (START + "- id: b\n  name: B\n  formerly:\n  - c\n  - a\n", 10, 'stands for "A"'),
        (START + "  areas: [Crime]\n", 6, 'not under "areas"'),
        (START + "  patterns:\n  - ok\n  - '(x'\n", 8, "no regular expression"),
        pytest.param(START + f"  patterns: {'(' * 999}\n", 6, "no regular expression", id="deep"),
        (START + "  patterns: (?u)(?a)x\n", 6, "no regular expression"),
        (START + "  patterns: ['x|']\n", 6, "every subject phrase"),
        (START + "  phrases:\n  - Re: Smith\n", 7, "Put quotes"),
        (START + "  phrases: ['–']\n", 6, "has no words"),
        (START + "  phrases: [x]\n  phrases: [y]\n", 7, "duplicate key"),
        (START + "\tphrases: [x]\n", 6, "Indent with spaces"),
        (START + "  other: perhaps\n", 6, "true or false"),
        (START + "  other: true\n- id: b\n  name: B\n  other: true\n", 6, "the same area"),
        (START + "  filter:\n    references: [the usual one]\n", 7, "law reference"),
        (START + "  filter:\n    expressions: [section 94]\n", 7, 'under "references"'),
        (START + "  phrases: [a\x07b]\n", 6, "control character"),
        (START.replace("en", "klingon", 1), 1, "Unknown language"),
        ("language: en\nlabels:\n", 2, "no labels"),
        ("", 1, "key: value"),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, text, line, says):
    with pytest.raises(DecisisError, match=f"t.yaml, line {line}: ") as error:
        read_taxonomy(written(tmp_path, text))
    assert says in str(error.value)


def test_mistakes_are_listed_together(tmp_path):
    with pytest.raises(DecisisError, match=r"(?s)line 6: .*line 7: "):
        read_taxonomy(written(tmp_path, START + "  areas: [Crime]\n  patterns: ['(']\n"))


@pytest.mark.parametrize("digits", [1, 5000])
def test_a_newer_format_is_refused(tmp_path, digits):
    with pytest.raises(DecisisError, match="newer Decisis"):
        read_taxonomy(written(tmp_path, f"format: {'3' * digits}\nnovelty: x\n" + START))


def test_values_stay_as_the_editor_typed_them(tmp_path):
    text = (
        "language: en\nlabels:\n- id: 1.10\n  name: No\n  phrases: null\n  patterns:\n  filter:\n"
    )
    assert read_taxonomy(written(tmp_path, text)).labels == (
        Subject(id="1.10", name="No", phrases=("null",)),
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_file_saved_on_windows_is_the_same(tmp_path, encoding):
    text = "language: hu\r\nlabels:\r\n- id: a\r\n  name: Személyhez fűződő jog megsértése\r\n"
    taxonomy = read_taxonomy(written(tmp_path, text, encoding))
    assert taxonomy.labels[0].name == "Személyhez fűződő jog megsértése"


@given(st.text("ab1 :#-,[]{}'\"\\&*!|>%@ő盗", max_size=12).map(lambda text: f"{text}x".strip()))
def test_any_name_survives_writing(tmp_path_factory, name):
    taxonomy = Taxonomy(language="en", labels=(Subject(id="i", name=name, phrases=(name,)),))
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    write_taxonomy(taxonomy, path, name, {"i": name})
    assert read_taxonomy(path) == taxonomy


def test_the_stored_file_still_labels_the_samples_as_they_are_labelled():
    taxonomy = read_taxonomy(Path(__file__).parents[2] / "stored" / "taxonomy.yaml")
    rules, documents = Rules(taxonomy), list(read(sample("decisions_en.jsonl")))
    assert [set(rules.names(d)) for d in documents] == [set(d.label_names) for d in documents]
    assert taxonomy.find("deductions").name == "Unpaid wages"
    assert taxonomy.other_label("civil law").name == "Other civil matter"
    assert taxonomy.find("theft").filter.references == ("section 1 of the Theft Act 1968",)


def test_the_stored_file_of_format_2_keeps_its_hierarchy_and_wording():
    taxonomy = read_taxonomy(Path(__file__).parents[2] / "stored" / "taxonomy-2.yaml")
    theft = taxonomy.find("Diebstahl")
    assert taxonomy.ancestors(theft.name) == ("Crime", "Property")
    assert theft.synonyms == ("stolen goods",)
    assert theft.provisions == ("section 1 of the Theft Act 1968",)
    assert theft.translations["hu"].synonyms == ("eltulajdonítás",)
    assert taxonomy.find("urn:example:crime").notation == "1"
    assert taxonomy.find("negligence").note == "Harm from a breach of a duty of care."
    assert taxonomy.find("remedies").wording.name == "Remedies"


def test_a_folder_given_as_the_taxonomy_is_refused(tmp_path):
    with pytest.raises(DecisisError, match="is a folder"):
        read_taxonomy(tmp_path)
