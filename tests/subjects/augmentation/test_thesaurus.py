from pathlib import Path

import pytest

from decisis import DecisisError
from decisis.languages.catalogue import language_named
from decisis.subjects.augmentation.thesaurus import read_synonyms

FILES = {
    "th_en.dat": "ISO8859-1\nclaims|2\n(noun)|claim|action|plea (generic term)\n-|fiancé suit\n",
    "data.noun": "  1 licence\n00001740 04 n 03 claim 0 action(a) 1 fiancé_suit 0 000 | gloss\n",
    "wordnet.xml": "<WNXML><SYNSET><SYNONYM><LITERAL>claim<SENSE>1</SENSE></LITERAL>"
    "<LITERAL>action<SENSE>2</SENSE></LITERAL><LITERAL>fiancé suit</LITERAL></SYNONYM></SYNSET>"
    "</WNXML>",
    "own.txt": "claim, action, fiancé suit\n\nalone\n",
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_synonyms_by_stem(tmp_path, name):
    (tmp_path / name).write_text(FILES[name], "latin-1" if name.endswith(".dat") else "utf-8")
    path = tmp_path if name == "data.noun" else tmp_path / name
    assert read_synonyms(path, language_named("en"))["claim"] == ["action", "fiancé suit"]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.dat", b"no encoding\n"), ("a.xml", b"<a>"), ("a.txt", b"word\n"), ("missing", None)],
)
def test_what_is_no_thesaurus_is_refused(tmp_path, name, content):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(DecisisError, match=f"{name}: .* LibreOffice thesaurus"):
        read_synonyms(tmp_path / name, language_named("en"))


def test_an_entry_may_promise_more_senses_than_the_file_has(tmp_path):
    (tmp_path / "th.dat").write_text(f"UTF-8\nclaim|{10**12}\n(noun)|action\n")
    assert read_synonyms(tmp_path / "th.dat", language_named("en")) == {"claim": ["action"]}


def test_libreoffices_hungarian_thesaurus():
    path = Path("/usr/share/mythes/th_hu_HU_v2.dat")
    if not path.exists():
        pytest.skip("Debian's mythes-hu is not installed")
    hungarian = language_named("hu")
    [stem] = hungarian.tokenize(["szerződést"]).of(0)
    assert "megállapodás" in read_synonyms(path, hungarian)[stem]
