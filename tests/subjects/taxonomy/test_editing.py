from decisis.subjects.taxonomy.editing import with_merged
from decisis.subjects.taxonomy.schema import Filter, Taxonomy, Wording


def merged(**labels):
    """The taxonomy after "old" is merged into "new"."""
    listed = [{"id": name, "name": name} | fields for name, fields in labels.items()]
    taxonomy = Taxonomy.model_validate({"language": "en", "labels": listed})
    return with_merged(taxonomy, taxonomy.find("old"), taxonomy.find("new"))


def test_a_merge_keeps_the_filter_terms_of_both():
    taxonomy = merged(
        old={"filter": {"expressions": ["duty", "care"], "references": ["s 2 of the Wills Act"]}},
        new={"filter": {"expressions": ["care"]}},
    )
    assert taxonomy.find("new").filter == Filter(
        expressions=("care", "duty"), references=("s 2 of the Wills Act",)
    )


def test_labels_given_by_a_translated_name_follow_a_merge():
    taxonomy = merged(
        old={"translations": {"de": "Betrug", "fr": "Dol"}}, new={"translations": {"de": "Delikt"}}
    )
    assert taxonomy.find("new").translations["de"] == Wording(name="Delikt", synonyms=("Betrug",))
    assert [taxonomy.current_name(name) for name in ("Betrug", "Dol")] == ["new", "new"]


def test_a_subject_that_takes_over_its_ancestor_keeps_its_other_parents():
    taxonomy = merged(
        top={},
        side={},
        old={"broader": ["top"]},
        middle={"broader": ["old"]},
        new={"broader": ["middle", "side"]},
    )
    assert taxonomy.ancestors("middle") == ("new", "top", "side")
