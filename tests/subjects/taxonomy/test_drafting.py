import random

import pytest

from decisis import DecisisError, Document, SubjectClassifier, draft_taxonomy, read, read_taxonomy
from decisis.samples import sample
from decisis.subjects.taxonomy.drafting import starter_taxonomy
from decisis.subjects.taxonomy.rules import Rules


def drafted(subjects, language="en", **settings):
    """The labels that each subject gets from the draft."""
    documents = [Document(s, "", subject=s) for s, count in subjects.items() for _ in range(count)]
    rules = Rules(draft_taxonomy(documents, language, **settings).taxonomy)
    return {s: " + ".join(rules.names(Document(s, "", subject=s))) for s in subjects}


@pytest.mark.parametrize(
    "variant",
    [
        "BUILDING CONTRACTS – Delay",
        "Building Contrac ts",
        "Law of building contracts",
        "Contracts for building",
        "Biulding Contracts",
        "Building",
        "Building contracts arbitration",
    ],
)
def test_a_variant_joins_the_commonest_spelling(variant):
    assert set(drafted({variant: 3, "Building Contracts": 70}).values()) == {"Building Contracts"}


@pytest.mark.parametrize(
    "subjects",
    [
        {"Criminal Law": 90, "Criminal Procedure": 60},
        {"Legal Profession": 90, "Professions": 4},
        {"Contract": 90, "Contract of employment": 30},
        {"Land": 90, "Carriage of Goods by Air and Land": 4},
        {"Article 6": 90, "Article 8": 3},
        {"Lawful arrest": 90, "Unlawful arrest": 3},
        {"Employer liability": 30, "Employee liability": 10},
    ],
)
def test_different_headings_stay_apart(subjects):
    assert drafted(subjects) == {subject: subject for subject in subjects}


def test_hungarian_phrases_ignore_filler_words_and_split_at_a_conjunction():
    subjects = {
        "lopás bűntette": 9,
        "lopás vétsége": 5,
        "kártérítés": 8,
        "kártérítés megfizetése": 6,
        "csalás bűntette": 4,
        "csalás bűntette és lopás vétsége": 30,
    }
    assert list(drafted(subjects, "hu").values()) == [
        *["lopás bűntette"] * 2,
        *["kártérítés"] * 2,
        "csalás bűntette",
        "csalás bűntette + lopás bűntette",
    ]


def test_rare_headings_make_no_label():
    subjects = {"Tort": 9, "Land": 5, "Estate of Jane Roe": 2}
    assert list(drafted(subjects).values()) == ["Tort", "Land", ""]
    assert list(drafted(subjects, max_labels=1).values()) == ["Tort", "", ""]


def test_the_saved_draft_reads_back_with_areas_and_counts(tmp_path):
    draft = draft_taxonomy(read(sample("decisions_en.jsonl")))
    draft.save(tmp_path / "t.yaml")
    taxonomy = read_taxonomy(tmp_path / "t.yaml")
    assert taxonomy == draft.taxonomy
    assert taxonomy.find("theft").areas == ("Criminal",)
    assert "# 9 documents\n- id: theft\n" in (tmp_path / "t.yaml").read_text("utf-8")
    assert (draft.documents, draft.phrased, draft.matched) == (48, 48, 46)


def test_an_archive_without_phrases_is_explained():
    with pytest.raises(DecisisError, match="None of the 2 documents has a subject phrase"):
        draft_taxonomy(["The appeal is dismissed.", "The appeal is allowed."], from_texts=False)
    with pytest.raises(DecisisError, match="too little to learn from"):
        draft_taxonomy(["The appeal is dismissed.", "The appeal is allowed."])


def test_without_phrases_the_draft_names_clusters_of_texts_and_a_model_finds_them(tmp_path):
    topics = {
        "crime": "accused theft prison police stolen guilty robbery prosecution",
        "family": "divorce custody child spouse marriage maintenance mother father",
        "shipping": "vessel cargo charter port lading voyage demurrage freight",
    }
    choices, filler = random.Random(0).choices, "the court held that appeal Smith judge"
    texts = [
        " ".join(choices(f"{words} {filler}".split(), k=40)) for words in [*topics.values()] * 30
    ]
    draft = draft_taxonomy(texts, "en", max_labels=3)
    draft.save(tmp_path / "t.yaml")
    own = [{s.name.lower(), *s.synonyms} for s in draft.taxonomy.labels]
    found = [
        [t for t in topics if set(" ".join(terms).split()) <= set(topics[t].split())]
        for terms in own
    ]
    assert draft.from_texts and sorted(found) == [["crime"], ["family"], ["shipping"]]
    model = SubjectClassifier(taxonomy=tmp_path / "t.yaml").fit(texts)
    given = [answer.labels[0].label for answer in model.predict(texts)]
    assert given == given[:3] * 30 and len(set(given)) == 3


def test_the_starter_covers_five_areas_and_the_hungarian_samples(tmp_path):
    text = starter_taxonomy("hungarian")
    (tmp_path / "t.yaml").write_text(text, "utf-8")
    taxonomy = read_taxonomy(tmp_path / "t.yaml")
    assert "MODEL-WRITTEN" in text
    assert len({taxonomy.other_label(area.name).id for area in taxonomy.areas}) == 5
    assert all(map(Rules(taxonomy).names, read(sample("decisions_hu.jsonl"))))


def test_one_chinese_character_is_no_misspelling():
    subjects = {
        "劳动合同纠纷": 90,
        "劳务合同纠纷": 4,
        "生产、销售假药罪": 70,
        "生产、销售劣药罪": 3,
    }
    assert drafted(subjects, "zh") == {subject: subject for subject in subjects}


def test_comments_list_absorbed_headings_and_similar_labels():
    subjects = {"合同纠纷": 15, "租赁合同纠纷": 14, "劳动合同纠纷": 30, "机动车交通事故责任纠纷": 9}
    documents = [Document(s, "", subject=s) for s, count in subjects.items() for _ in range(count)]
    comments = draft_taxonomy(documents, "zh").comments
    assert (
        comments["合同纠纷"] == "29 documents. Compare: 劳动合同纠纷\nAlso takes: 租赁合同纠纷 (14)"
    )
    assert comments["机动车交通事故责任纠纷"] == "9 documents"


def test_an_empty_archive_has_no_topics():
    with pytest.raises(DecisisError, match="Give more documents"):
        draft_taxonomy([], "en", from_texts=True)


def test_a_draft_is_saved_only_under_a_name_that_it_can_be_read_by(tmp_path):
    draft = draft_taxonomy([{"text": "Sued.", "subject": "Contract"}] * 3, "en")
    for name in "draft.yaml", "draft.txt", "draft":
        draft.save(tmp_path / name)
        assert read_taxonomy(tmp_path / name) == draft.taxonomy
    for name in "draft.csv", "draft.ttl", "draft.xlsx":
        with pytest.raises(DecisisError, match=r"End the name in \.yaml"):
            draft.save(tmp_path / name)
        assert not (tmp_path / name).exists()
