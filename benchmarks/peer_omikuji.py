"""Omikuji's Bonsai on scikit-learn's word TF-IDF, in Annif's environment. See peer_command.py.

Annif's own analyser would take most of the time, so it is left out.
"""

import pickle

import omikuji
import peer_command
from sklearn.feature_extraction.text import TfidfVectorizer


def pairs(row):
    return list(zip(row.indices.tolist(), row.data.tolist(), strict=True))


def train(setting, texts, labels, folder):
    vectorizer = TfidfVectorizer(sublinear_tf=True, min_df=3)
    rows, names = vectorizer.fit_transform(texts), sorted({name for own in labels for name in own})
    numbers = {name: str(number) for number, name in enumerate(names)}
    lines = [
        ",".join(map(numbers.get, own)) + "".join(f" {i}:{value:.5f}" for i, value in pairs(row))
        for own, row in zip(labels, rows, strict=True)
        if own
    ]
    data = folder / "train.txt"
    data.write_text("\n".join([f"{len(lines)} {rows.shape[1]} {len(names)}", *lines, ""]))
    bonsai = omikuji.Model.default_hyper_param()
    bonsai.cluster_balanced, bonsai.cluster_k, bonsai.max_depth = False, 100, 3
    omikuji.Model.train_on_data(str(data), bonsai, peer_command.CORES).save(str(folder / "model"))
    data.unlink()
    (folder / "words").write_bytes(pickle.dumps((vectorizer, names)))


def predict(setting, texts, folder):
    vectorizer, names = pickle.loads((folder / "words").read_bytes())
    model = omikuji.Model.load(str(folder / "model"))
    found = (model.predict(pairs(row), top_k=10) for row in vectorizer.transform(texts))
    return [{names[number]: score for number, score in scores} for scores in found]


if __name__ == "__main__":
    peer_command.main(train, predict)
