"""Building a copy of the checkout: after an edit, and as a wheel."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from kernelc.compiler import SUFFIX

ROOT = Path(__file__).parents[2]
NEW_KERNEL = """
{statement}
from overworld.kernels.loader import kernel
@kernel(entry=True)
def limit() -> int:
    return {name}
"""


@pytest.fixture
def checkout(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "_compiled.*")
    for folder in ("src", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, tmp_path)
    return tmp_path


def python(*arguments, folder, **variables):
    command, environment = [sys.executable, *arguments], {**os.environ, **variables}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("import overworld.limits.sizes as sizes", "sizes.MOST"),
        ("from ..limits.sizes import MOST", "MOST"),
        ("from overworld.limits import MOST", "MOST"),
    ],
)
def test_a_constants_file_is_a_source_however_it_is_imported(checkout, statement, name):
    package = checkout / "src" / "overworld"
    (package / "limits").mkdir()
    (package / "limits" / "__init__.py").write_text("from .sizes import MOST\n")
    (package / "limits" / "sizes.py").write_text("MOST = 7\n")
    (package / "kernels" / "new.py").write_text(NEW_KERNEL.format(statement=statement, name=name))
    done = python("-m", "kernelc", "--show", folder=checkout / "tools")
    assert "limits/sizes.py" in done.stdout, done.stderr


def build_wheel(checkout, **variables):
    pytest.importorskip("hatchling")
    code = "import hatchling.build; hatchling.build.build_wheel('dist')"
    return python("-c", code, folder=checkout, **variables)


def test_a_wheel_has_the_compiled_kernels_and_no_tools(checkout):
    done = build_wheel(checkout, PYTHONSAFEPATH="1")
    (wheel,) = checkout.glob("dist/*.whl")
    assert "-cp311-abi3-" in wheel.name, done.stderr
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".dist-info/" not in name]
    assert f"overworld/kernels/_compiled{SUFFIX}" in names
    assert all(name.startswith("overworld/") for name in names)


def test_a_failed_build_gives_plain_python_unless_compiling_is_required(checkout):
    # This hides an installed Zig.
    (checkout / "tools" / "ziglang.py").write_text("raise SystemExit(1)\n")
    done = build_wheel(checkout, CC="no-such-compiler", OVERWORLD_REQUIRE_COMPILED="1")
    assert done.returncode != 0
    assert "no-such-compiler" in done.stderr
    assert not any(checkout.glob("dist/*.whl"))
    build_wheel(checkout, CC="no-such-compiler", OVERWORLD_REQUIRE_COMPILED="0")
    assert len(list(checkout.glob("dist/*-py3-none-any.whl"))) == 1
