"""The TOML format: what it means, and what it says of mistakes."""

import tomllib

import pytest

import overworld as ow

from support import ROOT, run

TEXT = (ROOT / "tests" / "samples" / "format1.toml").read_text("utf-8")


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "level.toml").write_bytes(text.encode(encoding))
        return ow.load(tmp_path / "level.toml")

    return load


def line_of(part):
    return TEXT[: TEXT.index(part)].count("\n") + 1


def story(world):
    return run(world, 90, move=(1, 0.2)), world.state_hash()


def npc(**options):
    return {"type": "npc", "at": (1.5, 1.5), **options}


@pytest.mark.parametrize(
    ("right", "wrong", "entity", "key", "hint"),
    [
        ("near_range = 2", "near_rnge = 2", "miller", "near_rnge", "'near_range'"),
        ('near = "face_player"', 'near = "wandr"', "miller", "near", "'wander'"),
        ('facing = "left"', 'facing = "lefft"', "vault sentry", "facing", "'left'"),
        ('kind = "sentry"', 'kind = "sentri"', "vault sentry", "kind", "'sentry'"),
        ('type = "door"', 'type = "dor"', "vault door", "type", "'door'"),
        ("at = [2.5, 2.5]", "at = [2.5]", "slab", "at", "[3.5, 2.5]"),
        ("at = [2.5, 2.5]", "at = [2.5, nan]", "slab", "at", "finite"),
        ('on = "slab"', 'on = "slap"', "vault door", "open_when", "'slab'"),
        ('run = "deal"', 'run = "deel"', "miller", "talk[2].run", "'deal'"),
        ("wait = 1,", 'wait = "soon",', "miller", "behavior.route[1].wait", "20f"),
        ("sight = 6", "sihgt = 6", "vault sentry", "kinds.sentry.mind.sihgt", "'sight'"),
        ("radius = 0.3", "radius = -1", "vault sentry", "kinds.sentry.radius", "or more"),
        ("speed = 6", "sped = 6", None, "player.sped", "'speed'"),
        ('{ set = "paid" }', '{ sett = "paid" }', None, "scripts.pay[0]", "'set'"),
        ("format = 1", "format = 3", None, "format", "reads formats 1 and 2"),
        ("#~~........#...#", "#~?........#...#", None, "map", "legend"),
        ("#~~........#...#", "#~~.......#...#", None, "map", "as long"),
        ("speed = 2.5", "speed = 2,5", None, None, "point"),
        ('facing = "left"', "facing = left", None, None, "quotes"),
    ],
)
def test_a_mistake_is_placed_and_has_a_fix(load, right, wrong, entity, key, hint):
    with pytest.raises(ow.OverworldError) as caught:
        load(TEXT.replace(right, wrong))
    (problem,) = caught.value.problems
    assert (problem.line, problem.entity) == (line_of(right), entity)
    assert problem.key == key or problem.key == f"{key}.type"
    assert hint in problem.fix
    assert f"level.toml:{problem.line}: " in str(caught.value)


def test_every_mistake_is_told_in_one_pass(load):
    text = TEXT.replace("speed = 6", "sped = 6").replace("facing", "faceing")
    with pytest.raises(ow.OverworldError, match="and 2 more") as caught:
        load(text.replace("near_range", "range"))
    assert [p.key for p in caught.value.problems] == ["player.sped", "faceing", "range"]


def test_a_kinds_mistake_is_told_once():
    with pytest.raises(ow.OverworldError) as caught:
        ow.World(kinds={"k": npc(speed="fast")}, entities=[{"kind": "k"}] * 5)
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT.replace("\n", "\r\n"), "utf-8-sig"),
        (TEXT, "utf-16"),
        (TEXT.replace("near_range", "Near-Range").replace('"patrol"', '"PATROL"'), "utf-8"),
        (TEXT.replace("\n#.", "\n\n#.").replace("#\n", "#  \n"), "utf-8"),
        (TEXT.replace("wait = 1,", 'wait = "60f",').replace("= 2.5", '= "2,5"'), "utf-8"),
    ],
    ids=["bom and crlf", "utf-16", "letter case", "blank rows", "units and commas"],
)
def test_a_file_as_people_save_it_reads_alike(load, text, encoding):
    assert story(load(text, encoding)) == story(load(TEXT))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a = " + "[" * 5000, "nested deeper"),
        ("size = [100000, 100000]", "past the limit"),
        ('map = "."\nsize = [1, 1]', "own size"),
        ('map = "#"', "no room"),
        ('kinds = { a = { kind = "a" } }\nentity = [{ kind = "a" }]', "based on itself"),
        ('entity = [{ type = "npc" }]', "at is missing"),
        ("entity = 3", "expected an entity"),
    ],
    ids=lambda value: value[:20],
)
def test_an_impossible_level_is_refused(load, text, cause):
    with pytest.raises(ow.OverworldError, match=cause):
        load(text)


def test_a_missing_file_suggests_its_neighbor(load, tmp_path):
    load(TEXT)
    with pytest.raises(ow.OverworldError, match=r"Did you mean 'level\.toml'"):
        ow.load(tmp_path / "levl.toml")


def test_an_entity_in_a_wall_is_moved_with_a_warning(load):
    with pytest.warns(ow.OverworldWarning, match=f":{line_of('at = [13.5')}: .*vault sentry"):
        world = load(TEXT.replace("[13.5, 3.5]", "[15.1, 3.5]"))
    assert world["vault sentry"].pos[0] <= 15 - 0.3


def test_a_level_in_code_equals_its_file(load):
    tables = tomllib.loads(TEXT)
    assert story(ow.World(entities=tables.pop("entity"), **tables)) == story(load(TEXT))


def test_kinds_merge_key_by_key():
    wander = {"type": "wander", "within": 4, "pause": [1, 2]}
    kinds = {
        "base": npc(speed=2, behavior=wander, mind={"sight": 8, "forget": 9}, props={"a": 1}),
        "quick": {"kind": "base", "speed": 7, "exists_when": {"not": "night"}},
    }
    own = {"kind": "quick", "behavior": {"within": 1}, "mind": {"sight": 3}, "props": {"b": 2}}
    other = {"kind": "quick", "behavior": {"type": "turn"}, "mind": False}
    other["exists_when"] = {"any": ["day"]}
    first, second = (e.definition for e in ow.World(kinds=kinds, entities=[own, other]).entities)
    assert (first.speed, first.behavior.within, first.behavior.pause) == (7, 1, (1, 2))
    assert (first.mind.sight, first.mind.forget, first.props) == (3, 9, {"a": 1, "b": 2})
    assert (second.mind, second.behavior.every) == (None, (2, 2))


def test_entities_of_a_kind_do_not_share_props():
    kinds = {"k": npc(props={"hp": 3, "bag": []})}
    first, second = ow.World(kinds=kinds, entities=[{"kind": "k"}] * 2).entities
    first.props["hp"] = 0
    first.props["bag"].append("coin")
    assert second.props == {"hp": 3, "bag": []}


def test_empty_and_repeated_names_get_a_suffix():
    names = ["twin", "twin", "", "twin#3", "twin", "", "player"]
    world = ow.World(entities=[npc(name=name) for name in names])
    expected = ["twin", "twin#2", "#1", "twin#3", "twin#4", "#2", "player#2"]
    assert [entity.name for entity in world.entities] == expected


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("a", True),
        ("c", False),
        (["a", "b"], True),
        (["a", "c"], False),
        ([], True),
        ({"any": ["c", "b"]}, True),
        ({"any": []}, False),
        ({"not": ["a", "c"]}, True),
        ({"all": ["a", {"not": "b"}]}, False),
        ({"on": "lamp"}, True),
        ({"has": "coin"}, False),
        (False, False),
    ],
)
def test_conditions(condition, holds):
    entities = [npc(name="lamp"), npc(name="moth", exists_when=condition)]
    world = ow.World(flags=["a", "b"], entities=entities)
    world["lamp"].on = True
    world.step()
    assert world.holds(condition) is holds
    assert world["moth"].exists is holds


@pytest.mark.parametrize("condition", [{}, {"nto": "a"}, {"not": "a", "any": []}, 1.5, None])
def test_a_malformed_condition_is_refused(condition):
    with pytest.raises(ow.OverworldError, match="condition"):
        ow.World().holds(condition)


def test_the_legend():
    world = ow.World(map=".#~o^=x3L", legend={"L": {"kind": "water", "height": -1}})
    kinds = ["floor", "wall", "water", "pit", "hazard", "barrier", "enemy_barrier"]
    expected = [*((kind, 0) for kind in kinds), ("floor", 1.5), ("water", -1)]
    assert [world.terrain_at((x + 0.5, 0.5)) for x in range(9)] == expected
