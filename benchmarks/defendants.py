"""Who the defendants are, each one's charge, and their circumstances. Takes about two minutes.

    python benchmarks/defendants.py [names] [charges] [circumstances]

Everything was developed on the training files and on every other case of CMDL.
"""

import re
import sys
from collections import defaultdict
from statistics import fmean

from harness import corpus, decisis, percent, records, scratch, table, write_jsonl
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from decisis import load
from decisis.corpus.records import Document
from decisis.judgment.facts.reading import read_facts
from decisis.judgment.law.names import resolve
from decisis.languages.zh.documents import read_document
from decisis.languages.zh.documents.records import Section
from decisis.text.normalising import clean

COSTS = (0.1, 0.3, 1, 3)  # the plain SVM is shown at whichever is best on the validation file
# Each circumstance's tags in cn_traffic, and the names that count as having read it.
TAGS = {
    "Surrender": ({"自首"}, {"surrender"}),
    "Confession, without surrender": ({"被告人如实供述罪行"}, {"confession"}),
    "Admission of guilt": ({"认罪态度好"}, {"guilty_plea", "confession", "remorse"}),
    "Forgiveness": ({"主动取得被害人谅解"}, {"forgiveness"}),
    "Compensation": ({"犯罪后采取补救措施降低损失"}, {"compensation"}),
    "First offence": ({"初犯", "偶犯"}, {"first_offence"}),
    "Earlier conviction": ({"犯罪前有前科"}, {"prior_record", "recidivism"}),
    "Victim's fault": ({"被害人有过错"}, {"victim_fault"}),
}


def facts_of(texts, defendant=None):
    return read_facts([Document(id="", text=text) for text in texts], defendant)


def names():
    cmdl = defaultdict(set)
    for row in records("cail", "several_defendants"):
        cmdl[row["fact"]].update(row["name"])
    mcp = [
        (r["fact"], {g["defendant"] for g in r["gold"]}) for r in records("cn_defendants", "valid")
    ]
    results = []
    for title, cases in (
        ("`cn_defendants`, valid", mcp),
        ("CMDL, unseen half", [*cmdl.items()][1::2]),
    ):
        found = [set(facts.defendants) for facts in facts_of(text for text, _ in cases)]
        listed = [set(map(clean, people)) for _, people in cases]
        right = sum(len(one & other) for one, other in zip(found, listed, strict=True))
        present = [(text, name) for text, people in cases for name in people if name in text]
        accepted = sum(bool(facts_of([text], name)[0].defendant) for text, name in present)
        results.append(
            [
                title,
                len(cases),
                percent(right, sum(map(len, found))),
                percent(right, sum(map(len, listed))),
                percent(accepted, len(present)),
            ]
        )
    header = ["Cases", "Number", "Precision", "Recall", "Accepted when named"]
    table("Finding the defendants", header, results)
    found = [
        facts.defendants for facts in facts_of(row["fact"] for row in records("cail", "valid"))
    ]
    doubled = sum(any(name.rstrip("×") in set(each) - {name} for name in each) for each in found)
    print(f"\nA name and the same with ×× are two people in {doubled} of cail's {len(found):,}.")


def each_defendant(split):
    """A record for each defendant, and whether the charges of that person's case differ."""
    return [
        ({"fact": row["fact"], **person}, len({each["charge"] for each in row["gold"]}) > 1)
        for row in records("cn_defendants", split)
        for person in row["gold"]
    ]


def plain_svm(training, people):
    """On the characters and pairs of the facts, and of the clauses that name the person."""

    def own(record):
        clauses = re.split("[，。；,;]", record["fact"])
        return "，".join(clause for clause in clauses if record["defendant"] in clause)

    blocks = []
    for view in (lambda record: record["fact"]), own:
        vectors = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), min_df=2, sublinear_tf=True)
        blocks.append(
            (vectors.fit_transform(map(view, training)), vectors.transform(map(view, people)))
        )
    known, asked = (hstack(part).tocsr() for part in zip(*blocks, strict=True))
    labels = [record["charge"] for record in training]
    return [LinearSVC(C=cost).fit(known, labels).predict(asked) for cost in COSTS]


def charges():
    training = [record for record, _ in each_defendant("train")]
    people, differ = zip(*each_defendant("valid"), strict=True)
    path = write_jsonl("cn_defendants.rows.jsonl", training)
    models = {"`cn_defendants`": path, "`cail`": corpus("cail", "train")}

    def accuracies(labels):
        right = [
            not set(resolve(label)).isdisjoint(resolve(record["charge"]))
            for label, record in zip(labels, people, strict=True)
        ]
        among = [one for one, differs in zip(right, differ, strict=True) if differs]
        return [round(100 * fmean(each), 1) for each in (right, among)]

    def first_charges(model):
        asked = [{"fact": each["fact"], "defendant": each["defendant"]} for each in people]
        return [a.charges[0].label if a.charges else "" for a in load(model).predict(asked)]

    results = []
    for title, cases in models.items():
        decisis("train", "judgment", cases, "-o", model := scratch("defendants.decisis"))
        results.append([f"Trained on {title}", *accuracies(first_charges(model))])
    results.append(["`law:cn`", *accuracies(first_charges("law:cn"))])
    results.append(["A plain SVM", *max(map(accuracies, plain_svm(training, people)))])
    header = ["Model", f"All {len(people):,}", f"The {sum(differ)} whose charges differ"]
    table("Each defendant's charge, on cn_defendants valid", header, [*results, ["Target", 80, 72]])


def reasons_of(text):
    read = read_document(text)
    return (
        "".join(text[p.start : p.end] for p in read.parts if p.section is Section.REASONS)
        if read
        else ""
    )


def circumstances():
    for split in "valid", "test":
        cases = records("cn_traffic", split)
        tags = [set(case["gold"]["circumstances"]) for case in cases]
        in_facts, in_reasons = (
            [
                {name for name, present in f.circumstances.items() if present}
                for f in facts_of(texts)
            ]
            for texts in (
                [c["gold"]["facts"] for c in cases],
                [reasons_of(c["text"]) for c in cases],
            )
        )
        for found in *in_facts, *in_reasons:
            if "surrender" in found:  # which includes a confession, as it does for the tags
                found -= {"confession"}
        results = []
        for title, (own_tags, own_names) in TAGS.items():
            tagged = {i for i, each in enumerate(tags) if each & own_tags}
            facts, reasons = (
                {i for i, each in enumerate(found) if each & own_names}
                for found in (in_facts, in_reasons)
            )
            scores = [
                " / ".join(percent(len(read & tagged), len(whole)) for whole in (read, tagged))
                for read in (reasons, facts)
            ]
            results.append(
                [title, len(tagged), *scores, percent(len(tagged & reasons - facts), len(tagged))]
            )
        header = ["Tag", "Cases", "In the reasons", "In the facts", "Read only in the reasons"]
        table(f"Precision / recall on cn_traffic {split}, {len(cases):,} cases", header, results)


if __name__ == "__main__":
    for part in names, charges, circumstances:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
