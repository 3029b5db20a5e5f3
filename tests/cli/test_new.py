"""`overworld new` writes all of a project or none, and replaces nothing."""

import errno
from pathlib import Path

import pytest

from support.command_line import command_in


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    return command_in(tmp_path, monkeypatch, capsys)


def contents(folder):
    return {it: it.is_file() and it.read_bytes() for it in folder.rglob("*")}


def test_it_makes_the_folder_and_says_how_to_play(command, tmp_path):
    status, out, _ = command("new 'games/my game' --template Stealth")
    assert (status, out[-1]) == (0, "Play it with: python 'games/my game/main.py'")
    assert [it.name for it in (tmp_path / "games").iterdir()] == ["my game"]
    readme = (tmp_path / "games/my game/README.md").read_text("utf-8")
    assert readme.startswith("# Stealth")
    assert "python main.py" in readme


def test_it_writes_beside_other_files(command, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert command("new .")[0] == 0
    assert (tmp_path / "town.toml").is_file()
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("mine", ["game/test_kit.py", "game/kit/mine.py", "game/main.py/a", "game"])
def test_a_name_that_is_taken_stops_it(command, tmp_path, mine):
    (tmp_path / mine).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / mine).write_text("mine")
    before = contents(tmp_path)
    status, _, error = command("new game")
    assert (status, contents(tmp_path)) == (1, before)
    assert error.startswith("error: game: ")
    assert "Nothing was written" in error


@pytest.mark.parametrize("folder", [".", "games/new"])
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_write_that_fails_halfway_leaves_nothing(command, tmp_path, monkeypatch, folder, failure):
    real_open = Path.open

    def failing_open(path, mode="r", *rest, **options):
        if path.name == "view.py" and "x" in mode:
            raise failure
        return real_open(path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", failing_open)
    status, out, error = command(f"new {folder}")
    assert status != 0
    assert ("No space left" in error) == isinstance(failure, OSError)
    assert (out, contents(tmp_path)) == ([], {})


def test_an_unknown_template_lists_the_known(command, tmp_path):
    status, _, error = command("new game --template rpg")
    assert (status, contents(tmp_path)) == (2, {})
    assert all(name in error for name in ("town", "stealth", "action", "grid"))
