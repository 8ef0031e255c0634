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


def test_only_a_model_of_words_loads_the_segmenter_to_open(quick_models):
    program = (
        "import sys, decisis\n"
        "for name in sys.argv[1:]: decisis.load(name); print('rjieba' in sys.modules)"
    )
    command = [sys.executable, "-c", program, "law:cn", quick_models["judgment"]]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "False\nTrue\n"
