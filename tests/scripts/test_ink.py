"""Ink stories. owl.ink.json is owl.ink, compiled by inkjs."""

import json
import subprocess
import sys

import pytest

import overworld as ow
from overworld import checks

from support import SAMPLES, of_kind, real_file

OWL = str(SAMPLES / "owl.ink.json")


def owl(story=OWL, seed=0, **step):
    entity = {"name": "owl", "type": "npc", "at": (2, 2), "talk": {"ink": story, **step}}
    return ow.World(size=(9, 9), vars={"hearts": 3, "hero": "Ash"}, entities=[entity], seed=seed)


def talking(world):
    world.interact("owl")
    return world


def go_on(world):
    world.step()
    return world.step(interact=True)


@pytest.mark.parametrize("number", range(3))
def test_the_intercept_plays_as_in_inkjs_with_a_restore_at_every_choice(number):
    story = str(real_file("ink/TheIntercept.ink.json"))
    expected = json.loads(real_file("ink/expected.json").read_text("utf-8"))[number]
    answers = (each["taken"] for each in expected if isinstance(each, dict))
    world, played = talking(owl(story)), []
    while line := world.dialogue:
        played += [line.text] * bool(line.text)
        if not line.choices:
            go_on(world)
            continue
        known, save, world = world.state_hash(), world.snapshot(), owl(story)
        world.restore(save)
        assert (world.state_hash(), world.dialogue) == (known, line)
        played.append({"choices": list(line.choices), "taken": (taken := next(answers))})
        world.choose(taken)
    assert played == expected


def test_lines_have_their_tags_and_the_last_carries_the_choices():
    world = talking(owl())
    world.translate = str.upper
    assert world.dialogue == ow.Dialogue("owl", "Who is there?", tags=("mood: wary", "quiet"))
    said = of_kind(go_on(world), "said")[0]
    assert (said.text, said.choices) == ("It is Ash, with 3 hearts and {hearts}.", ("Bow", "Leave"))
    world.choose("Leave")
    assert (world.dialogue.text, world.dialogue.choices) == ("", ("Stay", "Go"))


def test_a_declared_variable_is_shared_and_the_others_stay_the_storys():
    world = owl()
    world.vars["hearts"] = 10
    go_on(talking(world))
    world.choose("Bow")
    assert dict(world.vars) == {"hearts": 12, "hero": "Ash"}
    assert of_kind(go_on(world), "dialogue_ended")
    world.run_script({"ink": OWL, "knot": "count"})
    assert world.dialogue.text == "Visit 2."


def test_without_a_knot_it_goes_on_from_where_it_was_cut_off():
    world = talking(owl())
    world.add_map("attic", size=(3, 3))
    world.change_map("attic")
    world.step()
    world.run_script({"ink": OWL})
    assert world.dialogue.choices == ("Bow", "Leave")


def test_two_scripts_of_one_story_take_turns():
    world = talking(owl())
    world.run_script({"ink": OWL, "knot": "count"})
    go_on(world)
    world.choose("Bow")
    go_on(world)
    assert world.dialogue.text == "Visit 2."


def test_its_dice_follow_the_worlds_seed_in_any_process():
    worlds = [talking(owl(seed=seed, knot="dice")) for seed in (0, 0, 1)]
    rolls = [world.dialogue.text for world in worlds]
    assert rolls[0] == rolls[1] != rolls[2]
    code = (
        f"import overworld as ow; w = ow.World(); w.run_script({{'ink': {OWL!r}, 'knot': 'count'}})"
        "; print(w.state_hash())"
    )
    hashes = {subprocess.check_output([sys.executable, "-c", code]) for _ in range(2)}
    assert len(hashes) == 1


@pytest.mark.parametrize(
    ("step", "message"),
    [({"story": "owl.ink"}, "not compiled. Export it as JSON"), ({"knot": "dise"}, "mean 'dice'"),
     ({"story": "none.json"}, "no such file"), ({"story": __file__}, "no compiled Ink story")],
)  # fmt: skip
def test_mistakes_show_as_the_level_loads(step, message):
    with pytest.raises(ow.OverworldError, match=message):
        owl(**step)


def test_without_the_extra_the_error_says_how_to_get_it_and_check_still_works(
    monkeypatch, tmp_path
):
    monkeypatch.setitem(sys.modules, "bink.story", None)
    with pytest.raises(ow.OverworldError, match=r"overworld\[ink\]"):
        owl()
    (tmp_path / "a.toml").write_text(f"scripts.a = {{ ink = '{OWL}', knot = 'dise' }}")
    ((severity, problem),) = checks.check([tmp_path / "a.toml"]).findings
    assert (severity, problem.key, problem.line) == ("error", "scripts.a[0].knot", 1)
