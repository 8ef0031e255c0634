from scipy.sparse import csr_array

from decisis import Document, Label
from decisis.reports.weak_labels import weak_labels_table
from decisis.subjects.examples import Examples
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.subjects.validation import validate


def test_each_weak_label_gets_the_remedy_that_fits():
    true = "A" * 60 + "B" * 60 + "C" * 60 + "D" * 5
    predicted = "A" * 30 + "B" * 60 + "A" * 30 + "C" * 60 + "D" * 5
    documents = [Document(str(i), "text", (Label(name),), True) for i, name in enumerate(true)]
    examples = Examples.gather(documents, "en")
    _, labels = validate(examples, csr_array([[s == name for name in "ABCD"] for s in predicted]))
    taxonomy = Taxonomy(language="en", labels=[{"id": n, "name": n} for n in "ABCDE"])
    assert weak_labels_table(labels, taxonomy).rows == [
        ["A", 60, 50, "review where it is confused with B, or merge them"],
        ["B", 60, 50, "review where it is confused with A, or merge them"],
        ["D", 5, 100, "45 more examples, or merge it"],
        ["E", 0, None, "not learned: add a phrase, or remove it"],
    ]
