"""Each page's `sh` and `python` blocks run in order, in a new folder that holds the samples."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from decisis.samples import NAMES, sample

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
# These get a new process for every command. The others run in this one, in a third of the time.
RUN_AS_TYPED = ("README.md", "formats.md", "walkthrough-archive.md", "walkthrough-client.md")


def blocks(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def plain_commands(code):
    """The arguments of each line, if all are `decisis` commands that need no shell."""
    lines = [shlex.split(line, comments=True) for line in code.replace("\\\n", "").splitlines()]
    if not re.search(r"[|<>*$&]", code) and all(words[:1] == ["decisis"] for words in lines):
        return [words[1:] for words in lines]
    return None


def run_apart(kind, code):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    shell = ["bash", "-e", "-o", "pipefail"] if kind == "sh" else [sys.executable]
    result = subprocess.run(
        [*shell, "-c", code], env=os.environ | {"PATH": path}, capture_output=True
    )
    assert result.returncode == 0, f"{code}\n{result.stderr.decode()}"


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if blocks(page)])
def test_the_commands_of_a_page_work(name, tmp_path, monkeypatch, run_cli):
    monkeypatch.chdir(tmp_path)
    Path("samples").mkdir()
    for file in NAMES:
        shutil.copy(sample(file), "samples")
    for kind, code in blocks(PAGES[name]):
        if name in RUN_AS_TYPED or (kind == "sh" and not plain_commands(code)):
            run_apart(kind, code)
        elif kind == "python":
            exec(compile(code, name, "exec"), {"__name__": "__main__"})
        else:
            for arguments in plain_commands(code):
                result = run_cli(*arguments)
                assert result.status == 0, f"{arguments}\n{result.err}"


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[name].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES["README.md"].read_text("utf-8")
    assert [name for name in PAGES if f"docs/{name}" not in readme] == ["README.md"]
