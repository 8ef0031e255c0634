from pathlib import Path

import pytest

from decisis.server import jobs

FULL_DISK = Path("/dev/full")


@pytest.mark.skipif(not FULL_DISK.exists(), reason="only Linux has a device that is always full")
def test_a_job_goes_on_if_the_disk_has_no_room_for_its_marker(tmp_path, monkeypatch, until):
    def create(marker):
        marker.touch()
        return FULL_DISK.open("wb")

    monkeypatch.setattr(jobs, "create_locked", create)
    run = jobs.Jobs().start(jobs.Run("queueing", "a"), lambda run: run.begin("queueing"), tmp_path)
    until(lambda: not run.running)
    assert (run.stage, run.problem, list(tmp_path.iterdir())) == ("queueing", None, [])
