"""Each template's project, as `overworld new` writes it."""

import ast
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import overworld as ow
from overworld.checks import check
from overworld.templates import Template, files_of, write_project
from overworld.world.timetable import problems_of

from support import ROOT


@pytest.fixture(scope="module", params=Template)
def project(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("games") / "my gäme"
    write_project(folder, request.param)
    return folder


def passes(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return done.returncode == 0 or pytest.fail(done.stdout + done.stderr)


def test_its_own_tests_run_its_loop_and_win_it(project, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    assert passes(project, sys.executable, "-m", "pytest", "-W", "error::UserWarning")


def test_its_levels_have_no_findings(project):
    report = check([project], timetable=problems_of)
    assert report.files
    assert report.findings == []


def test_it_passes_ruff_with_no_settings(project):
    if (ruff := shutil.which("ruff", path=sysconfig.get_path("scripts"))) is None:
        pytest.skip("needs ruff, of the lint extra")
    assert passes(project, ruff, "check", "--isolated")
    assert passes(project, ruff, "format", "--isolated", "--check")


def test_it_uses_only_the_public_api(project):
    used = set()
    for node in (n for it in project.rglob("*.py") for n in ast.walk(ast.parse(it.read_bytes()))):
        match node:
            case ast.Attribute(ast.Name("ow"), name):
                assert name in ow.__all__
            case ast.Attribute(_, name):
                assert not name.startswith("_")
            case ast.Import(names):
                used.update(it.name for it in names)
            case ast.ImportFrom(module, names):
                used.update(f"{module}.{it.name}" for it in names)
    ours = {name for name in used if name.startswith("overworld")}
    assert ours == {"overworld", "overworld.view.draw_overlay"}


def test_the_wheel_takes_every_file():
    shipped = {
        Path(it.distribution_path) for it in WheelBuilder(str(ROOT)).recurse_included_files()
    }
    for template in Template:
        for name in files_of(template):
            sources = (
                Path("overworld/templates/files", it, name) for it in (template, "every-game")
            )
            assert not shipped.isdisjoint(sources), name
