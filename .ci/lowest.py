"""Prints pip constraints that hold each of the product's dependencies at the lowest version it admits."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in (*project["dependencies"], *project["optional-dependencies"]["web"]):
    print(requirement.replace(">=", "==", 1))
