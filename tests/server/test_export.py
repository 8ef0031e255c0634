import os
import subprocess
import sys

KILLED_IN_AN_EXPORT = """
import os, types
from decisis.server.routes import releases

def entries(database):
    yield {"id": "Quillfeather v Thistlewick"}
    os._exit(9)

releases.export_entries = entries
releases.export("verdicts", "jsonl", types.SimpleNamespace(database=None))
"""


def test_a_service_that_dies_during_an_export_leaves_no_file(tmp_path, until):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    died = subprocess.run([sys.executable, "-c", KILLED_IN_AN_EXPORT], env=environment, check=False)
    assert died.returncode == 9
    assert until(lambda: not any(tmp_path.iterdir()))
