"""Which kernels run: the compiled ones, never stale ones, and Python when there is nothing else."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import overworld

STEP = "import overworld as ow\nfor _ in 'ab': ow.World(size=(4, 4)).step()"


@pytest.fixture
def package(tmp_path):
    """A copy to damage."""
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(overworld.__file__).parent, tmp_path / "overworld", ignore=ignored)


def python(*arguments, package=None, **variables):
    environment = {**os.environ, "OVERWORLD_JIT": "1", **variables}
    if package:
        environment["PYTHONPATH"] = str(package.parent)
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_the_version_says_which_kernels_run(tmp_path):
    version = ("-m", "overworld", "--version")
    done = python(*version, OVERWORLD_CACHE=str(tmp_path))
    assert ("(compiled kernels)" in done.stdout, done.stderr) == (True, "")
    assert not any(tmp_path.iterdir())
    done = python(*version, OVERWORLD_JIT="0")
    assert ("plain Python" in done.stdout, done.stderr) == (True, "")


@pytest.mark.parametrize(
    "edited", ["kernels/layout.py", "core/geometry/trig.py", "core/geometry/ground.py"]
)
def test_an_edited_kernel_or_constant_is_refused_with_the_command_to_run(package, edited):
    assert python("-c", STEP, package=package).returncode == 0
    with (package / edited).open("a") as file:
        file.write("EDITED = 1\n")
    assert "Run `python run.py build`" in python("-c", STEP, package=package).stderr
    assert python("-c", STEP, package=package, OVERWORLD_JIT="0").returncode == 0


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"junk")])
def test_without_its_extension_it_runs_and_warns_once(package, damage):
    damage(next((package / "kernels").glob("_compiled.*")))
    done = python("-W", "always", "-c", STEP, package=package)
    assert done.returncode == 0
    assert done.stderr.count("kernels are not compiled") == 1
    assert "pip install" in done.stderr


def test_stepping_imports_only_numpy_and_msgspec():
    code = "import sys, numpy, msgspec\nbefore = set(sys.modules)\n" + STEP
    code += "\nprint({name.split('.')[0] for name in set(sys.modules) - before}"
    code += " - sys.stdlib_module_names - {'numpy', 'msgspec'})"
    assert python("-c", code).stdout.strip() == "{'overworld'}"
