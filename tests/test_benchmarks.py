import subprocess
import sys
from pathlib import Path

import pytest

from belvedere.schema.database import connect
from benchmarks.measure import empty_home
from benchmarks.million import build
from tests.factories import add_site


def test_every_benchmark_still_imports_and_hides_no_standard_module():
    checkout = Path(__file__).parents[1]
    names = sorted(file.stem for file in (checkout / "benchmarks").glob("*.py"))
    assert sys.stdlib_module_names.isdisjoint(names)
    statement = "import " + ", ".join(f"benchmarks.{name}" for name in names)
    result = subprocess.run([sys.executable, "-c", statement], cwd=checkout, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_simulated_million_is_not_built_in_a_home_with_real_sites():
    with empty_home() as home, connect() as db:
        add_site(db)
        with pytest.raises(SystemExit, match="holds real sites"):
            build(home)
