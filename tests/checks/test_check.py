"""Each check finds its mistake, at its place, and leaves a sound level alone."""

import json
import subprocess
import sys
from collections import deque

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from overworld.checks import check
from overworld.checks.regions import Regions
from overworld.core.geometry.ground import WALL
from overworld.core.geometry.terrain import Terrain

from support import ROOT, real_file
from support.entitydata_lines import line, object_line, write_map

ROOMS = '''map = """
##########
#....#...#
#..~.#...#
#....#...#
##########
"""
player.at = [1.5, 1.5]
'''
FIRST_LINE = ROOMS.count("\n") + 2
NPC = 'type = "npc", at = [2.5, 1.5]'
TMX = """<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
<objectgroup name="things">
<object id="1" type="guard" x="12" y="12"><point/></object>
<object id="2" name="lamp" x="20" y="20"><point/></object>
</objectgroup></map>"""


def level(folder, *entities, name="level.toml", more="", ground=ROOMS):
    rows = "".join(f"{{ {entity} }},\n" for entity in entities)
    (folder / name).write_text(f"{ground}entity = [\n{rows}]\n{more}", encoding="utf-8")
    return folder / name


def found(*paths):
    return [(severity, p.line, p.key) for severity, p in check(paths).findings]


def causes(*paths):
    return [problem.cause for _, problem in check(paths).findings]


def command(*arguments, **options):
    words = [sys.executable, "-m", "overworld", "check", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, **options)


def patrol(*route):
    return f'{NPC}, behavior = {{ type = "patrol", route = {json.dumps(route)} }}'


@pytest.mark.parametrize(
    ("entity", "severity", "key", "words"),
    [
        ('type = "npc", at = [5.5, 1.5]', "warning", "at", "wall"),
        ('type = "npc", at = [4.8, 1.5]', "warning", "at", "overlaps a wall"),
        ('type = "npc", at = [3.5, 2.5]', "warning", "at", "water"),
        ('type = "npc", at = [160, 48]', "warning", "at", "outside the map"),
        ('type = "door", at = [5.5, 1.5]', "warning", "at", "inside a wall"),
        (patrol([1.5, 3.5], [7.5, 1.5]), "warning", "behavior.route[1]", "[7.5, 1.5]"),
        (patrol([0.5, 0.5]), "warning", "behavior.route[0]", "cannot be reached"),
        ('type = "exit", at = [7.5, 2.5], to = "level.toml"', "warning", "at", "cannot reach"),
        ('type = "exit", at = [2, 2], to = "cave.toml"', "error", "to", "no map"),
        ('type = "exit", at = [2, 2], to = "level.toml", arrive = "x"', "error", "arrive", "'x'"),
        ('type = "spawner", at = [2, 2], enemy = "it"', "error", "enemy", "not enemy"),
        (f'{NPC}, exists_when = {{ on = "ghost" }}', "error", "exists_when", "no entity"),
        (f'{NPC}, exists_when = {{ on = "player" }}', "warning", "exists_when", "never turns on"),
        ('type = "door", at = [2, 2], open_when.not.on = "it"', "warning", "open_when", "loop"),
        (f'{NPC}, exists_when = "x", talk.clear = "x"', "warning", "exists_when", "nothing sets"),
        (f"{NPC}, mind = {{ leash = 4, soft_leash = 5 }}", "warning", "mind.soft_leash", "(5)"),
        (f'{NPC}, behavior = "wander", mind.leash = 2', "warning", "behavior.within", "leash of 2"),
    ],
)
def test_a_mistake_is_told_once_with_its_place(tmp_path, entity, severity, key, words):
    ((rating, problem),) = check([level(tmp_path, f'name = "it", {entity}')]).findings
    assert (rating, problem.line, problem.entity, problem.key) == (severity, FIRST_LINE, "it", key)
    assert words in problem.cause
    assert problem.fix


@pytest.mark.parametrize(
    "entity",
    [
        'type = "npc", at = [4.65, 1.35]',
        'type = "npc", at = [3.5, 2.5], swims = true',
        'type = "prop", at = [5.5, 1.5]',
        patrol([1.5, 3.5], [4.5, 2.5]),
        f'{NPC}, exists_when = {{ not = "x" }}, talk = {{ set = "x" }}',
        f"{NPC}, exists_when = 41",
        f'{NPC}, behavior = "wander", mind = {{ leash = 3, soft_leash = 3 }}',
        'type = "pressure_plate", at = [2, 2], held_when.on = "it"',
    ],
)
def test_what_is_sound_is_left_alone(tmp_path, entity):
    assert found(level(tmp_path, f'name = "it", {entity}')) == []


def test_one_pass_tells_of_every_sort_of_mistake(tmp_path):
    path = level(
        tmp_path,
        'name = "plate", type = "presure_plate", at = [2, 2], sets = "x"',
        'type = "door", at = [3, 3], open_when = [{ on = "plate" }, "x"]',
        'type = "npc", at = [5.5, 1.5], sped = 2, on_touch = "nothing"',
        f'{NPC}, on_touch = "greet"',
        more="scripts.greet = [{ sya = 1 }]\nactivaton = 1",
    )
    assert sorted(found(path)) == [
        ("error", FIRST_LINE, "type"),
        ("error", FIRST_LINE + 2, "on_touch"),
        ("error", FIRST_LINE + 2, "sped"),
        ("error", FIRST_LINE + 5, "scripts.greet[0]"),
        ("error", FIRST_LINE + 6, "activaton"),
        ("warning", FIRST_LINE + 2, "at"),
    ]


def test_a_spoiled_map_hides_no_entitys_mistake_and_adds_none(tmp_path):
    path = level(tmp_path, f"{NPC}, sped = 1", ground=ROOMS.replace("~", "?"))
    assert found(path) == [("error", 4, "map"), ("error", FIRST_LINE, "sped")]


def test_doors_are_open_but_cliffs_are_not(tmp_path):
    route, door = patrol([7.5, 1.5]), 'type = "door", at = [5.5, 2.5]'
    assert found(level(tmp_path, route, door, ground=ROOMS.replace("~.#", "..."))) == []
    assert len(found(level(tmp_path, route, ground=ROOMS.replace("~.#", "..4")))) == 1


def test_places_are_judged_in_the_files_own_units(tmp_path):
    ground = 'tile_size = 10\ny_up = true\nmap = "##\\n.."\n'
    path = level(tmp_path, 'type = "npc", at = [5, 5]', 'type = "npc", at = [5, 15]', ground=ground)
    assert found(path) == [("warning", 6, "at")]


def test_a_loop_is_spelled_out(tmp_path):
    gates = [
        f'name = "{name}", type = "door", at = [2, 2], open_when.on = "{other}"'
        for name, other in ("xa", "ab", "bc", "ca")
    ]
    assert causes(level(tmp_path, *gates)) == [
        "the wiring is a loop: 'a' reads 'b' reads 'c' reads 'a'"
    ]


def test_exits_lead_to_the_flags_and_arrivals_of_other_maps(tmp_path):
    far_exit = 'name = "back", type = "exit", at = [7.5, 2.5], to = "cave.toml"'
    town = level(tmp_path, far_exit, f'{NPC}, exists_when = ["won", "wno"]')
    way_back = 'type = "exit", at = [2, 2], to = "level.toml", arrive = "back"'
    level(tmp_path, way_back, name="cave.toml", more='scripts.win.set = "won"')
    level(tmp_path, name="other_game.toml", more='flags = "wno"')
    for path in (town, tmp_path):
        ((_, problem),) = check([path]).findings
        assert (problem.cause, problem.fix) == (
            "nothing sets the flag 'wno'",
            "Did you mean 'won'?",
        )


def test_unused_kinds_are_read_too(tmp_path):
    kinds = "kinds.a = { mind = { sihgt = 3 } }\nkinds.b = { kind = 'a' }\nkinds.c.open_time = 1\n"
    path = level(tmp_path, more=f"{kinds}kinds.d.type = 'exit'")
    assert found(path) == [("warning", FIRST_LINE + 1, "kinds.a.mind.sihgt")]


def test_a_folders_tiled_map_is_checked_through_its_level(tmp_path):
    (tmp_path / "keep.tmx").write_text(TMX)
    (tmp_path / "keep.toml").write_text('tiled = "keep.tmx"\nkinds.guard.type = "enemy"')
    (tmp_path / "package.json").write_text("{}")
    (tmp_path / "settings.toml").write_text("volume = 3")
    files, ((_, no_walls), (_, problem)) = check([tmp_path])
    assert files == [tmp_path / "keep.toml"]
    assert no_walls.cause == "the map has no walls"
    assert (problem.file, problem.line) == (str(tmp_path / "keep.tmx"), 4)
    assert "'lamp'" in problem.cause


def test_entity_data_gets_only_warnings(tmp_path):
    lines = {
        "CARROT": line(),
        "ROTGuard": line(),
        "FxdColALWBaker": line(),
        "NOTICE": line(),  # ICE does nothing to one who is no enemy.
        "Counter": line({60: 11}),
        "Gate": object_line("ANDGate", data=[-1, 99]),
        "Nest": object_line("EnemySpawner", data=[0]),
    }
    path = write_map(tmp_path, lines)
    path.write_text(path.read_text() + line())
    findings = [finding for finding in found(tmp_path) if finding[1]]
    expected = [(1, "name"), (5, "data.count"), (6, "data"), (7, "enemy")]
    expected += [(7, "data"), (7, "vectors"), (8, None)]  # Short arrays, and no last line break.
    assert findings == [("warning", *place) for place in expected]
    assert "there are 7 names for 8 entities" in causes(path)


def test_a_level_converted_from_entity_data_is_judged_like_it(tmp_path):
    door = 'name = "PAUSE", type = "exit", at = [2, 2], to = "9.toml", exists_when = "debug"'
    path = level(tmp_path, door, more="kept.entities = 1")
    assert found(path) == [("warning", FIRST_LINE, "to"), ("warning", FIRST_LINE, "name")]


def test_think_rows_out_of_order_get_warnings(tmp_path):
    header = "ID,Name,maxBackhomeDist,backhomeDist,backhomeBattleDist\n"
    (tmp_path / "think.csv").write_text(f"{header}1,a,9,5,2\n2,b,4,5,2\n3,c,9,5,6\n3,d,9,5,2\n")
    assert found(tmp_path) == [("warning", n, f"row {id}") for n, id in ((3, 2), (4, 3), (5, 3))]


def test_an_export_that_lost_something_gets_a_warning(tmp_path):
    (tmp_path / "think.csv").write_text("ID,bMoveOnHearSound,eye_dsit\n")
    (tmp_path / "0.bytes").write_text("")
    assert causes(tmp_path / "0.bytes", tmp_path / "think.csv") == [
        "the map has no entities",
        "the table has no rows",
        "Demon's Souls has no field 'eye_dsit', so it has no effect",
    ]


def test_real_files_have_no_errors_but_for_those_that_we_refuse():
    files, findings = check([real_file(".")])
    assert {file.suffix for file in files} >= {".tmx", ".json", ".bytes", ".map", ".dcx", ".csv"}
    assert [problem.cause for severity, problem in findings if severity == "error"] == [
        "hexagonal maps are not supported",
        "staggered maps are not supported",
    ]


def test_the_demo_is_sound():
    assert found(ROOT / "src" / "overworld" / "demo") == []


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12)))
def test_regions_agree_with_a_plain_flood(walls):
    terrain = Terrain(walls.shape[::-1])
    terrain.cells[walls] = WALL
    regions = Regions(terrain, WALL, climbs=True)
    floor = {(x, y) for y, x in np.argwhere(~walls).tolist()}
    labels = []
    while floor:
        waiting, here = deque([floor.pop()]), set()
        while waiting:
            x, y = waiting.popleft()
            here |= regions.near((x + 0.5, y + 0.5), 0)
            beside = floor & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            floor -= beside
            waiting += beside
        assert len(here) == 1
        labels += here
    assert len(set(labels)) == len(labels)


def test_the_command_prints_all_and_exits_by_the_worst(tmp_path):
    path = level(tmp_path, 'name = "\\u001b[2J", type = "npc", at = [0.5, 0.5]')
    done = command(path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"warning: {path}:{FIRST_LINE}: entity '\\x1b[2J': at: ")
    assert done.stdout.endswith("\n1 file, 0 errors, 1 warning\n")
    done = command(path, tmp_path / "missing.toml", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["errors"], report["warnings"]) == (1, 1, 1)
    assert set(report["problems"][0]) == {
        "severity",
        "file",
        "line",
        "entity",
        "key",
        "cause",
        "fix",
    }


def test_a_games_own_types_are_known_once_imported(tmp_path):
    path = level(tmp_path, f'{NPC}, behavior = "sulk"')
    code = "import overworld as ow\n@ow.register('sulk')\nclass Sulk(ow.Behavior): pass"
    (tmp_path / "rules.py").write_text(code)
    assert found(path) == [("error", FIRST_LINE, "behavior.type")]
    assert command(path, "--import", "rules", cwd=tmp_path).returncode == 0


def test_the_command_loads_nothing_heavy(tmp_path):
    words = [sys.executable, "-X", "importtime", "-m", "overworld", "check", level(tmp_path, NPC)]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    modules = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert "overworld.checks" in modules
    assert modules.isdisjoint({"overworld.kernels", "PIL", "pygame", "rich"})


LOCK = 'type = "door", at = [3.5, 3.5], interaction = { type = "lock", key = "brass_key" }'


@pytest.mark.parametrize(
    "asker",
    [
        LOCK,
        f'{NPC}, talk = [{{ take = "brass_key" }}]',
        f'{NPC}, exists_when = {{ has = "brass_key" }}',
    ],
)
def test_an_item_that_nothing_gives(tmp_path, asker):
    goods = '[{ item = "brass key", price = 1 }]'
    shop = f'{NPC}, interaction = {{ type = "shop", goods = {goods} }}'
    ((severity, problem),) = check([level(tmp_path, asker, shop)]).findings
    assert (severity, problem.line) == ("warning", FIRST_LINE)
    assert problem.cause == "nothing gives the item 'brass_key'"
    assert problem.fix == "Did you mean 'brass key'?"


@pytest.mark.parametrize(
    ("giver", "more"),
    [
        (NPC, "player.inventory.brass_key = 1"),
        (NPC, 'scripts.gift = [{ give = "brass_key" }]'),
        ('type = "item", at = [2.5, 1.5], gives = "brass_key"', ""),
        ('type = "enemy", at = [2.5, 1.5], drops = ["brass_key"]', ""),
        (
            f'{NPC}, interaction = {{ type = "shop", goods = '
            '[{ item = "box", price = 1, then = [{ give = "brass_key" }] }] }',
            "",
        ),
    ],
)
def test_an_item_may_come_from_a_joined_map(tmp_path, giver, more):
    level(tmp_path, giver, name="other.toml", more=more)
    assert found(level(tmp_path, LOCK, 'type = "exit", at = [4.5, 1.5], to = "other.toml"')) == []


def test_a_go_step_joins_maps_as_an_exit_does(tmp_path):
    level(tmp_path, LOCK, name="other.toml")
    level(tmp_path, f'{NPC}, talk = [{{ give = "brass_key" }}, {{ go = "other.toml" }}]')
    assert found(tmp_path) == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ('automatic = true, interaction = "lock"', ("while it is locked", "opens_for")),
        ('automatic = true, opens_for = "enemies"', ("whatever its team", "Remove automatic")),
        ('opens_for = ["enemys"]', ("team 'enemys'", "'enemies'")),
        ('opens_for = ["watch", "player"], interaction = "lock"', ()),
        ("automatic = true", ()),
    ],
)
def test_a_door_that_lets_the_wrong_ones_through(tmp_path, options, words):
    door = f'type = "door", at = [3.5, 1.5], {options}'
    key = 'type = "item", at = [1.5, 3.5], gives = "key"'
    findings = check([level(tmp_path, door, key, f'{NPC}, team = "watch"')]).findings
    assert [severity for severity, _ in findings] == ["warning"] * bool(words)
    assert all(word in str(findings[0].problem) for word in words)
