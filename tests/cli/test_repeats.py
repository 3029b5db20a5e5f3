"""Options that are given more than once."""

import sys

import pytest
import typer

from overworld import cli
from overworld.examples import __main__ as examples

from support.think_rows import des_param, des_row

ROWS = (10, "guard", des_row()), (20, "archer", des_row())
ARGUMENTS = {"convert": ["a", "b"], "demo": [], "schema": ["json"], "examples": []}
ARGUMENTS |= {"diff": ["a", "b"], "merge": ["base", "a", "b", "-o", "1"]}
VALUES = {"--pace": ("walk", "run"), "--prefer": ("a", "b"), "--template": ("town", "grid")}


def every_option():
    app = typer.Typer(add_completion=False)
    app.command()(examples.examples)
    group = typer.main.get_command(cli.app)
    commands = {**group.commands, "examples": typer.main.get_command(app), "": group}
    return [
        pytest.param(name, option, id=f"{name} {option.opts[0]}")
        for name, command in commands.items()
        for option in command.params
        if option.param_type_name == "option" and (not option.is_flag or option.secondary_opts)
    ]


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "think.param").write_bytes(des_param(*ROWS))

    def call(name, *arguments):
        main, start = (examples.main, []) if name == "examples" else (cli.main, [name])
        monkeypatch.setattr(sys, "argv", ["overworld", *start, *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return call


def parsed(name, *arguments):
    command = typer.main.get_command(cli.app).commands[name]
    return command.make_context(name, [*ARGUMENTS.get(name, ["a"]), *arguments]).params


@pytest.mark.parametrize(("name", "option"), every_option())
def test_no_option_drops_a_value(call, name, option):
    one, other = VALUES.get(option.opts[0], ("1", "2"))
    twice = option.opts[0], one, option.opts[-1], other
    if option.multiple:
        assert list(map(str, parsed(name, *twice)[option.name])) == [one, other]
        return
    status, out, err = call(name, *ARGUMENTS.get(name, ["a"]), *twice)
    assert (status, out) == (2, "")
    assert f"{option.opts[0]}: it takes one value, but was given {one!r} and {other!r}" in err


def test_the_same_value_or_flag_twice_loses_nothing():
    options = parsed("run", "--seed", "3", "--json", "--seed=3", "--json")
    assert (options["seed"], options["as_json"]) == (3, True)


def test_a_value_that_looks_like_an_option_is_no_repeat():
    assert parsed("run", "--choose", "--seed", "--seed", "4")["seed"] == 4


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("--row 10 --set eye_dist=45 --row 20 --set nose_dist=9", [45, None], [None, 9]),
        ("--row=20 --set=eye_dist=4 --force --set nose_dist=9 --row 10 --set eye_dist=5",
         [5, None], [4, 9]),
        ("--row 10 --set eye_dist=4 --row 20 --set eye_dist=5 --row 10 --set nose_dist=9",
         [4, 9], [5, None]),
        ("--set eye_dist=45 --row 20", [None, None], [45, None]),
        ("--set eye_dist=45 --row 20 --set nose_dist=9 --row 20", [None, None], [45, 9]),
        ("--row 10 --set eye_dist=45 --set EYE_DIST=45", [45, None], [None, None]),
    ],
)  # fmt: skip
def test_each_edit_lands_on_its_row(call, tmp_path, line, first, second):
    def row(values):
        fields = zip(["eye_dist", "nose_dist"], values, strict=True)
        return des_row(**{field: value for field, value in fields if value})

    status, out, _ = call("convert", "think.param", "new.param", *line.split())
    assert status == 0
    wanted = des_param((10, "guard", row(first)), (20, "archer", row(second)))
    assert (tmp_path / "new.param").read_bytes() == wanted
    assert f"{any(first) + any(second)} changed" in out


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("a.param --set eye_dist=1 --row 10 --set eye_dist=2 --row 20", 2, "not clear which row"),
        ("a.param --row 10 --row 20 --set eye_dist=1", 2, "no --set follows row 10"),
        ("a.param --row 10 --set eye_dist=1 --row 20", 2, "no --set follows row 20"),
        ("a.csv --row 10 --row 20", 2, "only one row"),
        ("a.toml --row 10 --set eye_dist=1 --row 20 --set eye_dist=2", 2, "holds one row"),
        ("a.param --row 10 --set eye_dist=1 --set EyeDist=2", 2, "eye_dist of row 10 is set to"),
        ("a.csv --row 10 --set Name=a --set name=b", 2, "Name of row 10 is set to"),
        ("a.param --row 10 --set eye_dist=1 --row 30 --set eye_dist=2", 1, "no row 30"),
    ],
)
def test_unclear_edits_are_refused_and_nothing_is_written(call, tmp_path, line, status, message):
    ended, _, err = call("convert", "think.param", *line.split())
    assert ended == status
    assert message in err
    assert [path.name for path in tmp_path.iterdir()] == ["think.param"]
