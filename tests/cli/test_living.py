"""The commands that serve a living world: check, show --day, strings and play --language."""

import gettext
import json
import shutil

import polib
import pytest
from PIL import Image
from typer.testing import CliRunner

import overworld as ow
from overworld.cli import app
from overworld.formats import catalogs

from support import ROOT

TOWN = """
size = [20, 5]
clock = { start = "06:00", day = "24min" }
vars = { hearts = 0 }

[[entity]]
name = "out"
type = "exit"
at = [19.5, 2.5]
to = "shop.toml"
arrive = [0.5, 2.5]

[[entity]]
name = "abby"
type = "npc"
at = [1.5, 2.5]
speed = 1
talk = [{ add = "hearts" }, { say = "Hi, \\"you\\".\\nWell?", choices = ["Yes", "Never"] }]
schedule = [
    { from = "08:00", map = "shop.toml", go = "till" },
    { from = "20:00", go = [1.5, 2.5] },
]
"""
SHOP = """
size = [20, 5]
item_names = { jam = "Plum jam" }
kinds.cat = { type = "npc", tattle = "A cat." }
entity = [
    { name = "till", type = "marker", at = [12.5, 2.5] },
    { name = "out", type = "exit", at = [0.5, 2.5], to = "town.toml", arrive = "out" },
    { name = "bo", type = "npc", at = [5, 1], interaction = { type = "shelf", goods = { item = "jam", price = 1 } } },
]
"""  # noqa: E501


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    (tmp_path / "town.toml").write_text(TOWN)
    (tmp_path / "shop.toml").write_text(SHOP)
    monkeypatch.chdir(tmp_path)


def command(*words):
    return CliRunner().invoke(app, list(words))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def problems():
    return json.loads(command("check", ".", "--json").stdout)["problems"]


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "cause"),
    [
        ("shop", "size", "walls = [[9, 0, 1, 5]]\nsize", 20, "no way leads to this stop"),
        ("town", '"till"', '"til"', 20, "has no entity named 'til'"),
        ("town", '"20:00"', '"08:20"', 20, "takes 29 minutes of the clock"),
        ("shop", '"bo"', '"abby"', 14, "has an entity of its name"),
        ("shop", '"bo",', '"abby", schedule = { from = "06:00" },', 8, "has this name too"),
        ("town", 'add = "hearts"', 'add = "harts"', 18, "no variable is named 'harts'"),
        ("town", "clock =", "# clock =", 20, "the game has no clock"),
    ],
)
def test_check_finds_it(tmp_path, file, old, new, line, cause):
    assert problems() == []
    edit(tmp_path / f"{file}.toml", old, new)
    assert [(it["line"], cause in it["cause"]) for it in problems()] == [(line, True)]


def test_check_takes_a_door_that_may_open_to_be_open(tmp_path):
    door = '{ type = "door", at = [9.5, 2.5], size = [1, 5], interaction = "lock" },'
    edit(tmp_path / "shop.toml", "entity = [", f"player.inventory.key = 1\nentity = [{door}")
    assert problems() == []


def test_show_lists_a_day():
    rows = [
        line.split(None, 3)
        for line in command("show", "town.toml", "--day", "2").stdout.splitlines()
    ]
    assert [row[1:] for row in rows if row[:1] == ["abby"]][:4] == [
        ["00:00", "town.toml", "is at [1.5, 2.5]"],
        ["08:00", "town.toml", "walks to till"],
        ["08:17", "shop.toml", "walks to till"],
        ["08:29", "shop.toml", "is at till"],
    ]


def test_show_draws_a_day_in_a_color_for_each_map():
    assert command("show", "town.toml", "--day", "2", "-o", "day.png").exit_code == 0
    picture = Image.open("day.png")
    night, noon, late = (picture.getpixel((picture.width * n // 10, 75)) for n in (3, 6, 9.7 // 1))
    assert night != noon != (255, 255, 255)
    assert late in (night, (33, 37, 41))


def test_strings_lists_every_text_of_every_map_once():
    assert command("strings", "town.toml", "-o", "game.pot").exit_code == 0
    entries = polib.pofile("game.pot")
    assert sorted(entry.msgid for entry in entries) == sorted([
        'Hi, "you".\nWell?', "Yes", "Never", "No", "Plum jam", "A cat.", "money", "Thank you!",
        "Buy {item} for {price} {currency}?", "You cannot afford that.",
        "You cannot carry any more.",
    ])  # fmt: skip
    assert entries.find("Never").occurrences == [("town.toml", "18")]


@pytest.mark.parametrize("place", ["de.po", "locale/de/LC_MESSAGES/game.mo", "po/de.po"])
def test_a_catalog_is_found_by_its_language(tmp_path, place):
    command("strings", "town.toml", "-o", "game.pot")
    catalog, path = polib.pofile("game.pot"), tmp_path / place
    catalog.find("Never").msgstr = "Nö"
    path.parent.mkdir(parents=True, exist_ok=True)
    (catalog.save if path.suffix == ".po" else catalog.save_as_mofile)(str(path))
    world = ow.load("town.toml")
    world.translate = catalogs.read(catalogs.find("de-AT", tmp_path))
    world.interact("abby")
    assert world.dialogue.choices == ("Yes", "Nö")
    if path.suffix == ".mo":
        assert gettext.translation("game", "locale", ["de"]).gettext("Never") == "Nö"


def test_the_window_shows_the_clock_speaks_the_language_and_speeds_up(tmp_path):
    import pygame

    from overworld.view.debug.level_window import LevelWindow
    from overworld.world.replay import Start

    window = LevelWindow(Start("town.toml"), print, str.upper)
    window.draw()
    corner = pygame.image.tobytes(window.surface.subsurface(0, 0, 200, 60), "RGB")
    for key in (pygame.K_BACKSPACE, pygame.K_t, pygame.K_t):
        window.handle(pygame.Event(pygame.KEYDOWN, key=key))
    for _ in range(60):
        window.update(1 / 60)
    window.draw()
    assert (window.world.clock.time, window.world.item_name("jam")) == ("06:16", "JAM")
    assert corner != pygame.image.tobytes(window.surface.subsurface(0, 0, 200, 60), "RGB")
    window.close()


def test_a_replay_of_the_town_holds_all_its_files(tmp_path):
    shutil.copytree(ROOT / "src/overworld/examples", "game")
    assert (
        command("run", "game/town.toml", "--frames", "2400", "--record", "a.replay").exit_code == 0
    )
    shutil.rmtree("game")
    assert command("replay", "a.replay").exit_code == 0
