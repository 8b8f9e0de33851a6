"""Imports run one way: from the callers, through the stages, down to the solver."""

import ast
from pathlib import Path

import pytest

import scanner
import solver

VALUES = {"errors", "page", "lattice", "reading", "finding", "options"}
#: What each stage may import from `scanner`, beside itself.
STAGES = {
    "locate": {"lattice", "networks", "numeric"},
    "read": {"errors", "page", "lattice", "reading", "networks", "numeric"},
    "interpret": {"reading", "finding", "options"},
    "files": {"errors", "page"},
    **dict.fromkeys(VALUES - {"page"}, VALUES),
}
CALLERS = {"cli", "batch", "web"}


def imports(package):
    """(the part of the package that imports, the dotted name imported) for every import in it."""
    root = Path(package.__file__).parent
    for path in root.rglob("*.py"):
        part = path.relative_to(root).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((part, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from ((part, [*node.module.split("."), alias.name]) for alias in node.names)


def test_the_solver_knows_nothing_of_pictures():
    used = {name[0] for _, name in imports(solver)}
    assert "pysat" in used
    assert not used & {"scanner", "samples", "models", "cv2", "PIL", "numpy"}


def test_the_scanner_uses_nothing_that_is_not_installed_with_it():
    assert not {name[0] for _, name in imports(scanner)} & {"samples", "models", "benchmarks", "torch"}


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_reaches_into_no_other(stage):
    used = {name[1] for part, name in imports(scanner) if part == stage and name[0] == "scanner"}
    assert used <= STAGES[stage] | {stage}


def test_only_the_command_line_calls_the_callers():
    pairs = {
        (part, name[1]) for part, name in imports(scanner) if name[0] == "scanner" and name[1] in CALLERS
    }
    assert {pair for pair in pairs if pair[0] not in ("cli", "__main__", pair[1])} == set()


def test_only_the_interpreter_searches_with_the_rules():
    used = {name[1] for part, name in imports(scanner) if part in ("locate", "read") and name[0] == "solver"}
    assert used <= {"model", "errors"}
