"""Runs every code block in the README and the manual, and follows every link.

A page's blocks run in order, in a fresh folder that has the files of `furnish`. A block whose
first line is `# NAME.toml`, `.py` or `.po` is saved under that name, and one that begins
`# NAME.toml, continued` is added to it. Otherwise:

- `python` is executed. A page's blocks share their names, and begin with those of `given_names`.
- `toml` is loaded and stepped. With keys that are not a level's, it is the options of one enemy.
- `sh` lines are run, and must end with status 0, or N after `# exits with N`. For those that
  install, take minutes or need a person, see `run_line`.
- `ink` must be the source of a story in tests/samples, whose compiled form the folder has.
- `text` straight after `python` or `sh` is what that printed, in order. `...` is any text, and an
  event's frame number may differ. Any other `text` is prose.
"""

import re
import runpy
import shlex
import shutil
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pygame
import pytest
import typer

import overworld as ow
from overworld import cli
from overworld.core import entity
from overworld.core.vocabulary.states import STATES
from overworld.level.settings import Settings

from support import DATA, ROOT, SAMPLES, run
from support.windowless import drive

MANUAL = sorted(page.relative_to(ROOT).as_posix() for page in (ROOT / "docs").rglob("*.md"))
PAGES = ["README.md", *MANUAL]
HOW_TOS = [page for page in MANUAL if page.startswith("docs/how-to/")]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"# ([\w-]+\.(?:toml|py|po))(, continued)?\n")
EXAMPLES = ROOT / "src/overworld/examples"
REAL_FILES = {
    "game.ldtk": "ldtk/Typical_TopDown_example.ldtk",
    "0.bytes": "entitydata/clean/0.bytes",
    "entitydata": "entitydata/clean",
    "GameParam.parambnd.dcx": "think/GameParam.parambnd.dcx",
    "NpcThinkParam.param": "think/NpcThinkParam.param",
    "NpcThinkParam.txt": "think/names-ds1r.txt",
}
KEEP = """
size = [24, 16]
player = { at = [1.5, 1.5] }
kinds.guard = { type = "enemy", mind = { sight = 8, hearing = 5, leash = 10 } }
entity = [
    { name = "guard", kind = "guard", at = [20.5, 12.5] },
    { name = "baker", type = "npc", at = [5.5, 1.5], talk = "Bread!" },
    { name = "grass", type = "grass", at = [7.5, 1.5] },
    { name = "coin", type = "item", at = [9.5, 1.5], gives = "money" },
]
"""
REGISTRIES = (entity.BEHAVIORS, entity.ENTITY_TYPES, entity.INTERACTIONS, entity.STEPS)
SHORT_SWEEP = {"--seeds": "1", "--frames": "60", "--jobs": "1"}
TOWN_LAYERS = ("Houses", "Trees", "Wall paintings", "Lava", "Bridges", "Townsfolk", "Start")


class Block(NamedTuple):
    language: str
    code: str
    line: int
    output: str


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks_of(page):
    text = text_of(page)
    for found in FENCE.finditer(text):
        after = FENCE.match(text, found.end() + len("\n\n"))
        output = after[2] if after and after[1] == "text" else ""
        yield Block(found[1], found[2], text.count("\n", 0, found.start()) + 1, output)


def furnish(folder):
    """The files that pages speak of as the reader's own."""
    for name in ("demo", "examples"):
        place = Path("src/overworld", name)
        shutil.copytree(ROOT / place, folder / place, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "keep.toml").write_text(KEEP)
    for story in SAMPLES.glob("*.ink.json"):
        shutil.copy(story, folder)
    orchard = (EXAMPLES / "orchard.tmx").read_text("utf-8")
    (folder / "keep.tmx").write_text(orchard.replace('type="keeper"', 'type="guard"'))
    layers = "".join(f'<objectgroup name="{name}"/>' for name in (*TOWN_LAYERS, "Old layout"))
    costly = '<properties><property name="cost" value="4"/></properties>'
    layers += f'<objectgroup name="Mud">{costly}</objectgroup>'
    town = orchard.replace("</map>", f"{layers}</map>").replace('"talk"', '"character_id"')
    (folder / "town.tmx").write_text(town)
    for name, real in REAL_FILES.items():
        if (DATA / real).exists():
            (shutil.copytree if (DATA / real).is_dir() else shutil.copy)(DATA / real, folder / name)


def given_names():
    """What pages take the reader's game to have."""
    return {
        "__name__": "manual",
        "ow": ow,
        "world": ow.load("keep.toml"),
        "hero": SimpleNamespace(center=(2.5, 1.5), is_underground=False),
        "sword": SimpleNamespace(tip=(5.5, 1.5)),
        "bomb": SimpleNamespace(pos=(7.5, 2.5)),
    }


def tables_of_types():
    return [*(registry.types for registry in REGISTRIES), entity.FUNCTIONS]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A furnished folder to work in. What a page registers is forgotten afterwards."""
    furnish(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    before = {(id(table), name) for table in tables_of_types() for name in table}
    yield tmp_path
    for table in tables_of_types():
        for name, thing in list(table.items()):
            if (id(table), name) not in before and not thing.__module__.startswith("overworld."):
                del table[name]
    for registry in REGISTRIES:
        registry._by_fold = {k: v for k, v in registry._by_fold.items() if v in registry.types}
    pygame.quit()


def run_toml(code):
    table = tomllib.loads(code)
    if not table.keys() <= set(Settings.__struct_fields__):
        table = {"entity": [{"type": "enemy", "at": [4.5, 4.5], **table}]}
    # A kind is read only when something is made of it.
    for name, kind in table.setdefault("kinds", {}).items():
        if "kind" not in kind:
            kind.setdefault("type", "enemy")
        table.setdefault("entity", []).append({"kind": name, "at": [1.5, 1.5]})
    run(ow.World(**table), 10)


def status_of(program, arguments):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(sys, "argv", ["program", *arguments])
        program()
    return ended.value.code


def run_line(line):
    """Returns the exit status."""
    match shlex.split(line, comments=True):
        case [] | ["pip" | "source" | "dask" | "pyinstaller", *_] | ["python3", "-m", "venv", _]:
            return 0
        case ["python", script] if Path(script).exists():
            with pytest.MonkeyPatch.context() as patch:
                drive(patch, frames=60)
                patch.syspath_prepend(Path(script).resolve().parent)
                runpy.run_path(script)
            return 0
        case ["python" | "python3", script, *_] if script.endswith(".py"):
            # run.py and the benchmarks take minutes, and have tests of their own.
            return int(not (ROOT / script).exists())
        case ["overworld", name, *arguments] if name == "demo" or "--scheduler" in arguments:
            # So have the demo and the cluster. Their options are still checked.
            typer.main.get_command(cli.app).commands[name].make_context(name, arguments)
            return 0
        case ["overworld", "play", *arguments] if "--frames" not in arguments:
            return status_of(cli.main, ["play", *arguments, "--frames", "3"])
        case ["overworld", "sweep", *arguments]:
            for option, value in SHORT_SWEEP.items():
                if option in arguments:
                    arguments[arguments.index(option) + 1] = value
                else:
                    arguments += [option, value]
            return status_of(cli.main, ["sweep", *arguments])
        case ["overworld", *arguments]:
            return status_of(cli.main, arguments)
        case ["python", "-m", "overworld.examples", *arguments]:
            return status_of(lambda: runpy.run_path(EXAMPLES / "__main__.py")["main"](), arguments)
        case ["pytest", *arguments]:
            return pytest.main([*arguments, "-p", "no:cacheprovider"])
    pytest.fail(f"run_line does not know how to run: {line}")


def run_block(block, page, names, frames=60):
    if named := FILE_NAME.match(block.code):
        with Path(named[1]).open("a" if named[2] else "w", encoding="utf-8") as file:
            file.write(block.code.replace(named[0], "\n") if named[2] else block.code)
    elif block.language == "python":
        with pytest.MonkeyPatch.context() as patch:
            drive(patch, frames, mouse=(464, 330))
            exec(compile("\n" * block.line + block.code, ROOT / page, "exec"), names)
    elif block.language == "toml":
        run_toml(block.code)
    elif block.language == "ink":
        assert block.code in [story.read_text("utf-8") for story in SAMPLES.glob("*.ink")]
    elif block.language == "sh":
        for line in block.code.replace("\\\n", " ").splitlines():
            wanted = re.search(r"# exits with (\d)", line)
            assert run_line(line) == (int(wanted[1]) if wanted else 0), line
    else:
        assert block.language == "text", "mark the block as python, toml, sh or text"


def assert_printed(shown, printed):
    lines = iter(printed.splitlines())
    for line in shown.splitlines():
        words = re.escape(" ".join(line.split())).replace(re.escape("..."), ".*")
        pattern = re.compile(re.sub(r"^\d+", r"\\d+", words) if line.startswith(" ") else words)
        is_there = words == ".*" or any(pattern.fullmatch(" ".join(it.split())) for it in lines)
        assert is_there, f"{line!r} is not in the output, or not in its turn:\n{printed}"


@pytest.mark.parametrize("page", [page for page in PAGES if FENCE.search(text_of(page))])
def test_the_blocks_run(page, folder, capsys):
    names = given_names()
    for block in blocks_of(page):
        if missing := [
            name for name in REAL_FILES if name in block.code and not Path(name).exists()
        ]:
            pytest.skip(f"from line {block.line}, needs {missing[0]}, which is not in the project")
        try:
            run_block(block, page, names)
            assert_printed(
                block.output if block.language != "toml" else "", capsys.readouterr().out
            )
        except Exception as error:
            error.add_note(f"in the block at {page}:{block.line}")
            raise


def test_the_readmes_guard_goes_for_the_mouse(folder, capsys):
    guard = next(block for block in blocks_of("README.md") if block.language == "python")
    run_block(guard, "README.md", {})
    assert "Attacked(entity='guard'" in capsys.readouterr().out


def anchors_in(path):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_in(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", text_of(page)))
    return {link for link in re.findall(r"\]\(([^)\s]+)\)", prose) if "://" not in link}


@pytest.mark.parametrize("page", PAGES)
def test_the_links_lead_somewhere(page):
    broken = []
    for link in sorted(links_in(page)):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(link)
    assert not broken


def test_the_readme_lists_every_page_in_the_sites_order():
    site = re.findall(r"([\w/-]+\.md)$", text_of("mkdocs.yml"), re.MULTILINE)
    table = re.findall(r"\]\(docs/([\w/-]+\.md)\)", text_of("README.md").split("## Manual")[1])
    assert site == ["index.md", *table]
    assert sorted(f"docs/{page}" for page in table) == MANUAL


def test_the_manual_names_all_that_is_exported():
    words = set(re.findall(r"\w+", " ".join(map(text_of, MANUAL))))
    members = {name for cls in (ow.World, ow.Entity) for name in vars(cls) if name[0] != "_"}
    assert {*ow.__all__, *members} - words == set()


def test_each_state_has_a_row():
    section = text_of("docs/characters.md").split("## States")[1].split("\n## ")[0]
    rows = " ".join(re.findall(r"^\| (.+?) \|", section, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", rows)) == set(STATES)
