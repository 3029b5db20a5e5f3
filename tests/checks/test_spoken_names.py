"""A script's name that is written as bare text is said, and not run."""

import pytest

import overworld as ow
from overworld.checks import check

LEVEL = 'size = [9, 9]\nplayer.at = [2.5, 2.5]\nscripts.scene = "Once upon a time."\n'
FIX = "Write { run = 'scene' }, or { say = 'scene' } to say it."


def entity(options):
    return f"entity = [{{ name = 'it', at = [2.5, 2.5], {options} }}]"


def findings(folder, more):
    (folder / "level.toml").write_text(LEVEL + more)
    return check([folder / "level.toml"]).findings


@pytest.mark.parametrize(
    ("more", "key"),
    [
        (entity("type = 'trigger', script = 'scene'"), "script[0]"),
        (entity("type = 'npc', talk = ['Listen.', 'scene']"), "talk[1]"),
        (
            entity("type = 'npc', talk = { say = '?', choices = { text = 'A', then = 'scene' }}"),
            "talk[0].choices[0].then[0]",
        ),
        (
            entity("type = 'npc', interaction = { type = 'heal', then = 'scene' }"),
            "interaction.then[0]",
        ),
        (
            "kinds.bard = { type = 'npc', talk = 'scene' }\n" + entity("kind = 'bard'"),
            "kinds.bard.talk[0]",
        ),
        ("scripts.other = { if = true, then = 'scene' }", "scripts.other[0].then[0]"),
        ("tile = { kind = 'floor', talk = 'scene' }", "tile[0].talk[0]"),
    ],
)
def test_a_scripts_name_as_a_line_is_warned_of(tmp_path, more, key):
    ((severity, problem),) = findings(tmp_path, more)
    assert (severity, problem.key, problem.fix, problem.line) == ("warning", key, FIX, 4)


@pytest.mark.parametrize(
    ("step", "line"), [("{ run = 'scene' }", "Once upon a time."), ("{ say = 'scene' }", "scene")]
)
def test_either_fix_is_quiet_and_does_what_it_says(tmp_path, step, line):
    assert findings(tmp_path, entity(f"type = 'trigger', automatic = true, script = {step}")) == []
    world = ow.load(tmp_path / "level.toml")
    world.step()
    assert world.dialogue.text == line


@pytest.mark.parametrize(
    "more", ["scripts.hello = 'hello'", entity("type = 'npc', talk = 'Scene'")]
)
def test_a_script_may_say_its_own_name_and_a_line_may_be_like_one(tmp_path, more):
    assert findings(tmp_path, more) == []
