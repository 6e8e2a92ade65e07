"""The benchmarks and scripts are run seldom, so a moved name could break one unnoticed."""

import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = [
    path.relative_to(ROOT) for folder in ("benchmarks", "scripts") for path in sorted(ROOT.glob(f"{folder}/**/*.py"))
]


@pytest.mark.parametrize("name", [".".join(path.with_suffix("").parts) for path in FILES])
def test_each_benchmark_and_script_finds_what_it_imports(name):
    assert importlib.import_module(name).__doc__
