"""Recording a run, and playing it again."""

import json
import shutil

import msgspec
import pytest
from PIL import Image
from typer.testing import CliRunner

import overworld as ow
from overworld.cli import app
from overworld.world.replay import MOST_FRAMES, Recorder, Start, Turn, read_replay

from support import ROOT, real_file
from support.play_levels import keep

SAMPLE = ROOT / "tests" / "samples" / "format1.replay"
ERRAND = [
    *[Turn((1.0, 0.0))] * 5,
    Turn(interact=True),
    Turn(),
    Turn(choose=1),
    *[Turn((0.0, 1.0), run=True)] * 40,
    Turn(battle="won"),
    Turn(jump=True),
    *[Turn()] * 50,
]
"""Buy bread, run into the rat and beat it: 100 frames."""


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def recorded(level, turns=ERRAND, **start):
    recorder = Recorder(Start(str(level), **start))
    for turn in turns:
        recorder.step(turn)
    return recorder


def edited(folder, **keys):
    path = folder / "edited.replay"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | keys))
    return path


def test_a_replay_needs_no_other_file(tmp_path):
    recorder = recorded(level := keep(tmp_path), seed=4)
    level.unlink()
    recorder.replay().save(tmp_path / "run.replay")
    replay = read_replay(tmp_path / "run.replay")
    assert list(replay.turns()) == ERRAND
    assert list(replay.hashes) == [0, 30, 60, 90, 100]
    with replay.unpacked() as start:
        world = start.begin()
        assert replay.play(world) is None
    assert world.flags["fed"]
    assert world.state_hash() == recorder.world.state_hash()


def test_the_stored_sample_still_plays_whatever_its_hashes_say():
    replay, kinds = read_replay(SAMPLE), []
    with replay.unpacked() as start:
        world = start.begin()
        replay.play(world, watch=lambda _, events: kinds.extend(event.kind for event in events))
    assert world.frame == 100
    assert world.flags["fed"]
    assert kinds.index("said") < kinds.index("battle_started") < kinds.index("battle_ended")


def test_inputs_play_under_another_seed_and_on_another_level(tmp_path):
    replay = recorded(keep(tmp_path)).replay()
    with replay.unpacked() as start:
        world = msgspec.structs.replace(start, seed=9).begin()
        assert replay.play(world) is not None
    assert world.flags["fed"]
    empty = ow.World(size=(9, 9))
    for turn in replay.turns():
        turn.play(empty)
    assert empty.frame == 100


def test_the_first_difference_is_named_and_the_rest_still_plays(tmp_path):
    replay = recorded(keep(tmp_path)).replay()
    replay.hashes[60] = replay.hashes[90] = "0" * 32
    replay.release = "0.0.0"
    replay.save(tmp_path / "old.replay")
    result = command("replay", tmp_path / "old.replay", "--gif", tmp_path / "old.gif")
    assert result.exit_code == 1
    assert "first differs at frame 60, and last agreed at frame 30" in result.stdout
    assert "recorded with overworld 0.0.0" in result.stdout
    with Image.open(tmp_path / "old.gif") as gif:
        times = [gif.seek(n) or gif.info["duration"] for n in range(gif.n_frames)]
    assert sum(times) == pytest.approx(100 / 60 * 1000, abs=100)


def test_run_records_what_replay_checks(tmp_path):
    file = tmp_path / "run.replay"
    options = "--frames 70 --seed 3 --walk-to baker --choose Yes --flag early --player 4.5,1.5"
    ran = command("run", keep(tmp_path), *options.split(), "--record", file)
    again = command("replay", file, "--events")
    assert again.exit_code == 0
    assert "fed" in again.stdout
    assert again.stdout.splitlines()[:-1] == ran.stdout.splitlines()[:-1]
    assert again.stdout.endswith("Played 70 frames of keep.toml: all 4 hashes agree.\n")
    assert ran.stdout.endswith(f"hash {read_replay(file).hashes[70]}\n")


def test_a_recording_cannot_replace_a_level(tmp_path):
    level = keep(tmp_path)
    assert command("run", level, "--record", level).exit_code == 2


def test_maps_behind_exits_are_packed_and_a_failing_frame_is_kept(tmp_path):
    (tmp_path / "a").mkdir()
    exits = [("../b.toml", 8.5), ("gone.toml", 2.5)]
    (tmp_path / "b.toml").write_text("size = [3, 3]")
    (tmp_path / "a" / "a.toml").write_text(
        "size = [9, 3]\nplayer.at = [1, 1.5]\n"
        + "".join(f'[[entity]]\ntype = "exit"\nto = "{to}"\nat = [{x}, 1.5]\n' for to, x in exits)
    )
    file = tmp_path / "bug.replay"
    with pytest.warns(ow.OverworldWarning):
        with pytest.raises(ow.OverworldError, match=r"gone\.toml"):
            command("run", tmp_path / "a" / "a.toml", "--walk-to", "5,1.5", "--record", file)
        with pytest.raises(ow.OverworldError, match=r"^a.gone\.toml: .*no such file"):
            command("replay", file)
    assert set(read_replay(file).files) == {"a/a.toml", "b.toml"}


@pytest.mark.filterwarnings("ignore::overworld.OverworldWarning")
@pytest.mark.parametrize(
    ("name", "row"),
    [("think/NpcThinkParam.param", 120000), ("tiled/tiled/sticker-knight/map/sandbox.tmx", None)],
)
def test_binary_files_and_tilesets_are_packed(tmp_path, name, row):
    source = real_file(name)
    copy = shutil.copytree(source.parent, tmp_path / "copy") / source.name
    recorded(copy, ERRAND[:40], row=row).replay().save(tmp_path / "run.replay")
    shutil.rmtree(copy.parent)
    assert command("replay", tmp_path / "run.replay").exit_code == 0


@pytest.mark.parametrize("name", ["../x", "/x", "a/../../x", "C:x", "..\\x", "", ".. /x", "a//x"])
def test_a_packed_name_cannot_leave_the_folder(tmp_path, name):
    files = json.loads(SAMPLE.read_text())["files"] | {name: "text"}
    with pytest.raises(ow.OverworldError, match="leads out of its folder"):
        read_replay(edited(tmp_path, files=files))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"overworld_replay": 2, "novel": 1}, "in format 2"),
        ({"inputs": [[MOST_FRAMES + 1, {}]]}, "over the limit"),
        ({"inputs": [[-1, {}]]}, r"inputs\[0\]"),
        ({"inputs": [[1, {"mvoe": [1, 0]}]]}, "mvoe"),
        ({"inputs": [[1, {"move": [1e300, 0]}]]}, "over the limit"),
        ({"start": {"level": "other.toml"}}, "lacks its level"),
    ],
)
def test_a_bad_replay_is_refused(tmp_path, keys, message):
    with pytest.raises(ow.OverworldError, match=message):
        read_replay(edited(tmp_path, **keys))


def test_a_cut_file_is_refused_and_a_resaved_one_is_not(tmp_path):
    text, path = SAMPLE.read_text(), tmp_path / "x.replay"
    path.write_text(text[:-40])
    with pytest.raises(ow.OverworldError, match="not a whole overworld replay"):
        read_replay(path)
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert read_replay(path) == read_replay(SAMPLE)


def test_a_snapshot_that_no_longer_opens_does_not_stop_the_inputs(tmp_path):
    with pytest.warns(ow.OverworldWarning, match="starts afresh"):
        assert recorded(keep(tmp_path), save=b"from another age").world.flags["fed"]
