import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from decisis import files
from decisis.errors import DecisisError
from decisis.files import replacing


@pytest.fixture
def target(tmp_path):
    (tmp_path / "out").write_text("earlier")
    return tmp_path / "out"


def test_ctrl_c_leaves_the_earlier_file_and_nothing_else(target):
    with pytest.raises(KeyboardInterrupt), replacing(target) as path:
        path.write_text("half")
        raise KeyboardInterrupt
    assert [(p.name, p.read_text()) for p in target.parent.iterdir()] == [("out", "earlier")]


@pytest.mark.parametrize("platform", [sys.platform, "win32"])
def test_a_killed_runs_partial_file_is_removed_by_the_next_run(target, platform, monkeypatch):
    script = (
        "import os, sys; from decisis.files import replacing\n"
        "with replacing(sys.argv[1]) as path: path.write_text('half'); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, target]).returncode == -signal.SIGKILL
    assert target.read_text() == "earlier"
    assert len(list(target.parent.iterdir())) == 2
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform=platform))
    with replacing(target) as path:
        path.write_text("later")
    assert [(p.name, p.read_text()) for p in target.parent.iterdir()] == [("out", "later")]


def test_two_writers_leave_each_other_alone(target):
    with replacing(target) as slow:
        slow.write_text("slow")
        with replacing(target) as quick:
            quick.write_text("quick")
    assert target.read_text() == "slow"


def test_permissions_and_links_are_kept(target):
    target.chmod(0o600)
    (link := target.with_name("link")).symlink_to(target)
    with replacing(link) as path:
        path.write_text("later")
    assert (link.is_symlink(), target.read_text()) == (True, "later")
    assert target.stat().st_mode & 0o777 == 0o600


def test_a_pipe_or_a_folder_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name in ("pipe", ".", "pipe/under"):
        with pytest.raises(DecisisError, match="cannot be written"), replacing(tmp_path / name):
            pass
    assert (tmp_path / "pipe").is_fifo()
