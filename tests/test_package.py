import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent


def imported_modules():
    for file in (ROOT / "belvedere").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_the_dependencies_are_just_what_the_package_imports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"[\w-]+", requirement)[0] for requirement in project["dependencies"]}
    modules = {name.partition(".")[0] for name in imported_modules()} - sys.stdlib_module_names
    providers = {"pyceres": ["pyceres"], **packages_distributions()}  # Python 3.11 overlooks a lone binary.
    needed = {providers[name][0].lower().replace("_", "-") for name in modules - {"belvedere", "distributed"}}
    assert needed == declared
