"""The page's modules that need no browser. Their tests are the files beside this one."""

import subprocess
from pathlib import Path


def test_under_node(program):
    files = sorted(Path(__file__).parent.glob("*.test.js"))
    result = subprocess.run([program("node"), "--test", *files], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
