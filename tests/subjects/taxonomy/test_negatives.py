import pytest

from decisis.languages.catalogue import language_named
from decisis.subjects.taxonomy.negatives import cited_features


@pytest.mark.parametrize(
    "citation",
    [
        "paragraph 4.2 of Schedule 1 to the Wills Act 1837",
        "U.S. Const. art. III, § 2",
        "Annex III to Directive 2006/112",
        "O 18 r 19 of the Rules of Court",
        "Article 199 sexies of the Tax Code",
        "28 U.S.C. § 1350 note",
    ],
)
def test_a_provision_may_be_written_as_its_feature_is_named(citation):
    english = language_named("en")
    [feature] = cited_features(citation, english)
    assert cited_features(feature.removeprefix("§ "), english) == [feature]
