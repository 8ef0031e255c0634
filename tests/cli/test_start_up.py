import subprocess
import sys

PROGRAM = """
import atexit, sys
from decisis.cli.app import main

@atexit.register
def report():
    print(*(name in sys.modules for name in ("decisis.judgment.predictor", "numpy.f2py.rules")))
    from numpy.testing import assert_equal
    print(assert_equal.__name__, "scipy.sparse" in sys.modules)

main()
"""


def test_a_command_imports_neither_its_siblings_nor_the_parts_of_numpy_that_it_does_not_use():
    command = [sys.executable, "-c", PROGRAM, "train", "subjects", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-2:] == ["False False", "assert_equal True"]
