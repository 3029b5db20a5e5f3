"""The interact key, dialogue and scripts."""

import pytest

import overworld as ow

from support import of_kind, run

ASK = {
    "say": "Tea?",
    "choices": [
        {"text": "With honey", "when": "honey", "then": [{"set": "sweet"}]},
        {"text": "Yes", "then": ["Here."], "run": "pour"},
        "No",
    ],
}


def parlor(talk, host=(), **level):
    hosts = [{"name": "host", "type": "npc", "at": (2.5, 1.5), "talk": talk, **dict(host)}]
    player = {"at": (1.5, 1.5), "facing": "right"}
    scripts = {"pour": [{"set": "tea"}]}
    return ow.World(size=(12, 6), player=player, entities=hosts, scripts=scripts, **level)


def press(world):
    return world.step(interact=True) + world.step()


def test_lines_come_one_to_a_press():
    world = parlor(["One", {"when": "never", "say": "Skipped"}, {"say": "Two", "speaker": "cat"}])
    events = press(world) + press(world) + press(world)
    assert [(event.kind, event.entity) for event in events] == [
        ("interacted", "host"),
        ("said", "host"),
        ("said", "cat"),
        ("dialogue_ended", "host"),
    ]
    assert (world.dialogue, world["host"].direction) == (None, "left")


def test_a_held_key_is_one_press():
    world = parlor(["One", "Two"])
    run(world, 30, interact=True)
    assert world.dialogue.text == "One"


@pytest.mark.parametrize("answer", [0, "Yes"])
def test_a_choice_runs_its_branch_and_the_script_goes_on(answer):
    world = parlor([ASK, {"if": "tea", "then": "Enjoy.", "else": "Pity."}])
    press(world)
    press(world)
    assert world.dialogue.choices == ("Yes", "No")
    world.choose(answer)
    assert world.dialogue.text == "Here."
    press(world)
    assert (world.dialogue.text, list(world.flags)) == ("Enjoy.", ["tea"])


@pytest.mark.parametrize("answer", [2, -1, "Maybe", None, True, 0.5])
def test_a_wrong_choice_is_refused(answer):
    world = parlor([ASK])
    with pytest.raises(ow.OverworldError, match="nothing to choose"):
        world.choose(0)
    press(world)
    with pytest.raises(ow.OverworldError, match="not a choice"):
        world.choose(answer)
    assert world.dialogue.text == "Tea?"


@pytest.mark.parametrize("pauses", [True, False])
def test_a_line_holds_the_player_and_may_hold_the_world(pauses):
    world = parlor(["One"], {"behavior": "flee"}, dialogue_pauses=pauses)
    dog = world.spawn(type="npc", at=(10, 4), behavior="chase")
    press(world)
    run(world, 20, move=(0, 1))
    assert (world.player.pos, world["host"].pos) == ((1.5, 1.5), (2.5, 1.5))
    assert (dog.pos == (10, 4)) is pauses
    press(world)
    run(world, 5, move=(0, 1))
    assert world.player.moving
    assert world["host"].moving


@pytest.mark.parametrize(
    ("at", "reached"),
    [((2.65, 1.5), True), ((2.75, 1.5), False), ((0.6, 1.5), False), ((2.75, 2.6), False)],
    ids=["in reach", "too far", "behind", "too far on the diagonal"],
)
def test_reach(at, reached):
    assert bool(press(parlor(["Hello"], {"at": at}))) is reached


def test_nothing_is_reached_through_a_wall_or_a_shut_door():
    assert press(parlor(["Hello"], walls=[(2, 0, 0.125, 6)])) == []
    world = parlor(["Hello"])
    world.spawn(type="door", at=(2, 1.5), size=(0.1, 1), open_when="key")
    assert not of_kind(press(world), "interacted")
    world.flags["key"] = True
    world.step()
    assert of_kind(press(world), "interacted")


def test_what_is_on_a_floor_above_is_out_of_reach():
    assert press(parlor(["Hello"], {"z": 3, "pinned": True})) == []


def test_a_script_outlives_its_speaker():
    world = parlor([{"set": "gone"}, "Farewell", {"set": "done"}], {"exists_when": {"not": "gone"}})
    press(world)
    assert (world["host"].exists, world.dialogue.text) == (False, "Farewell")
    assert of_kind(press(world), "dialogue_ended")
    assert world.flags["done"]


def test_two_scripts_take_turns_at_the_dialogue():
    world = parlor([])
    world.run_script(["First"])
    world.run_script(["Second"])
    assert [e.text for e in of_kind(press(world) + press(world), "said")] == ["First", "Second"]
    assert world.dialogue is None


def test_on_touch_runs_once_for_each_touch():
    world = parlor([], {"on_touch": "pour"})
    events = [e for x in (1, -1, 1) for e in run(world, 20, move=(x, 0))]
    assert len(of_kind(events, "script_started")) == 2


def test_a_script_waits():
    world = parlor([])
    world.run_script([{"set": "a"}, {"wait": "20f"}, {"clear": "a"}])
    assert [(event.frame, event.value) for event in run(world, 30)] == [(0, True), (20, False)]
