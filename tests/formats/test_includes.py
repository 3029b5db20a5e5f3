"""A level's `include`."""

import pytest

import overworld as ow
from overworld import checks

ANN = 'entity = [{ name = "ann", kind = "villager", at = [1, 1] }]'


def written(folder, **files):
    for name, text in files.items():
        path = folder / f"{name.replace('__', '/')}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    return folder / "town.toml"


def test_a_level_has_what_its_files_share_and_its_own_wins(tmp_path):
    town = written(
        tmp_path,
        base="vars = { a = 1, b = 1, c = 1 }\nkinds.person = { type = 'npc', speed = 7 }",
        common="include = 'base.toml'\nvars.b = 2\nkinds.villager = { kind = 'person' }",
        town=f"include = ['common.toml', 'base.toml']\nvars.c = 3\n{ANN}",
    )
    world = ow.load(town)
    assert (dict(world.vars), world["ann"].speed) == ({"a": 1, "b": 2, "c": 3}, 7)


def test_a_file_that_it_names_counts_from_the_included_file(tmp_path):
    town = written(
        tmp_path,
        cave="size = [3, 3]",
        parts__common="scripts.flee = { go = '../cave.toml' }",
        town="include = 'parts/common.toml'",
    )
    world = ow.load(town)
    world.run_script("flee")
    world.step()
    assert world.map_name == "cave.toml"


@pytest.mark.parametrize(
    ("common", "place", "cause"),
    [
        ("\nkinds.villager = { type = 'npc', sped = 1 }", ("common.toml", 2), "unknown key"),
        ("\n\nsize = [3, 3]", ("common.toml", 3), "cannot be shared"),
        ("kinds = 3", ("common.toml", 1), "expected a table"),
        ("include = 'town.toml'", ("common.toml", 1), "includes itself"),
        ("include = 'none.toml'", ("common.toml", 1), "there is no file"),
    ],
)
def test_a_mistake_is_reported_in_the_file_that_has_it(tmp_path, common, place, cause):
    with pytest.raises(ow.OverworldError, match=cause) as caught:
        ow.load(written(tmp_path, common=common, town=f"include = 'common.toml'\n{ANN}"))
    problem = caught.value.problems[0]
    assert (problem.file, problem.line) == (str(tmp_path / place[0]), place[1])


def test_a_shared_script_needs_its_entities_only_where_it_is_run(tmp_path):
    common = "scripts.a = { run = 'b' }\nscripts.b = { move = 'till' }"
    town = written(tmp_path, common=common, town="include = 'common.toml'\nsize = [3, 3]")
    assert checks.check([tmp_path]) == ([town], [])
    town.write_text("include = 'common.toml'\nscripts.own = { run = 'a' }")
    with pytest.raises(ow.OverworldError, match="no entity is named 'till'"):
        ow.load(town)
    town.write_text(f"elsewhere = 'till'\n{town.read_text()}")
    assert ow.load(town).entities == []
