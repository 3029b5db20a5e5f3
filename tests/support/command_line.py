"""Runs the `overworld` command in this process."""

import shlex
import sys

import pytest

from overworld import cli


def command_in(folder, monkeypatch, capsys):
    """A function from a command line to its exit status, its output's lines and its errors."""
    monkeypatch.chdir(folder)

    def command(line):
        monkeypatch.setattr(sys, "argv", ["overworld", *shlex.split(line)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        out, err = capsys.readouterr()
        return ended.value.code, out.splitlines(), err

    return command
