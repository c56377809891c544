"""What import-linter cannot see."""

import ast
import subprocess
import sys
from collections import Counter

from tests.harness.programs import REPOSITORY

NODES = [
    node
    for path in REPOSITORY.glob("wxshot_*/**/*.py")
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def test_no_two_classes_share_a_name():
    names = Counter(node.name.lstrip("_") for node in NODES if isinstance(node, ast.ClassDef))
    assert len(names) > 50
    assert [name for name, count in names.items() if count > 1] == []


def test_no_function_rebinds_a_global():
    assert [node.names for node in NODES if isinstance(node, ast.Global)] == []


def test_a_plain_shot_loads_nothing_that_it_does_not_use():
    code = "import sys, wxshot_tui.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "wxshot_core.capture.pipeline" in loaded
    assert not {"mcp", "numpy", "textual", "watchdog", "websockets"} & set(loaded)
