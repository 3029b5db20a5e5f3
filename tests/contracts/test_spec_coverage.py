"""Every name in the specification has a preset or an option, a scenario and a row in the docs.

To add a family, give it an entry in FAMILIES, a table in the docs and `covers` marks.
"""

import functools
import importlib
import operator
import re
import tomllib
from collections.abc import Callable
from typing import NamedTuple

import pytest

from overworld.core.entity import BEHAVIORS, ENTITY_TYPES, INTERACTIONS
from overworld.formats.entitydata import read
from overworld.level.draft import Draft
from overworld.level.level import build_level

from support import DATA, ROOT
from support.entitydata_lines import line, object_line, write_map

ROW = re.compile(r"^\| `(\w+)` \| (`.+?) \| (.+) \|$", re.MULTILINE)


def from_record(folder, fields, name="it"):
    draft = read(write_map(folder, {name: line(fields, data=[1, -1])}))
    assert draft.notes == []
    return build_level(draft).entities[0]


def from_docs(native, **usual):
    """The entity that the docs' spelling gives in a native level."""
    options = tomllib.loads("\n".join(re.findall("`(.+?)`", native)))
    return build_level(Draft({"entity": [{"at": [0, 0], **usual, **options}]})).entities[0]


def check_behavior(name, native, folder):
    """Only some sprites have an attack, and plain `wander` has taken the game's name for itself."""
    preset = BEHAVIORS.find("WanderAndWarp" if name == "Wander" else name)
    assert isinstance(from_record(folder, {2: name, 9: 77}).behavior, preset)


def check_entity_type(name, native, folder):
    assert type(from_record(folder, {0: name})) is type(from_docs(native))


def check_death(name, native, folder):
    assert from_record(folder, {5: name}).death == from_docs(native, type="npc").death


def check_modifier(name, native, folder):
    is_switch = name in ("TOG", "TOD")
    fields = {0: "Object", 1: "Switch"} if is_switch else {0: "Enemy"}
    plain, modified = from_record(folder, fields), from_record(folder, fields, name)
    documented = from_docs(native, type="switch" if is_switch else "enemy")
    for key in re.findall(r"`([\w.]+) =", native):
        option = operator.attrgetter(key)
        assert option(plain) != option(modified)
        assert option(modified) == option(documented) or option(modified).parts == (
            option(documented),
        )


def type_in(native):
    """The first name that is quoted in the docs' spelling, or else the bare one."""
    return (re.search(r'"(\w+)"', native) or re.search(r"`(\w+)", native))[1]


def check_object(name, native, folder):
    record = read(write_map(folder, {"it": object_line(name, data=[0])}))
    native_type = ENTITY_TYPES.find(type_in(native))
    assert type(build_level(record).entities[0]) is native_type
    assert ENTITY_TYPES.find(name) is native_type


def check_interaction(name, native, folder):
    record = build_level(read(write_map(folder, {"it": line({4: name})}))).entities[0]
    documented = INTERACTIONS.find(type_in(native))
    assert documented is not None
    assert INTERACTIONS.find(name) is documented
    assert type(record.interaction) is documented or (name == "None" and not record.usable)


class Family(NamedTuple):
    names: str
    check: Callable
    section: str
    """The heading of its table in docs/coverage.md."""
    spec_span: tuple[str, str]
    """The text between which the specification lists it."""


FAMILIES = {
    "behavior": Family(
        """None FacePlayer ChasePlayer FleeFromPlayer TurnRandomly Wander FaceAwayFromPlayer
        TurnFixedInterval Disguise DisguiseOnce FollowPlayer WalkAwayFromPlayer FaceAhead FaceBehind
        FaceUp FaceDown SetPath ChargeAtPlayer ChargeAtPlayerFlipSprite ShootProjectile
        ShootProjectilePredict ChargeAndAttack AlwaysWander Unmoveable ChargeAttackUnderground
        WanderUnderground StealthAI SetPathJump DisguiseOnceJumpForward ChangeSpriteInRandius
        ChaseWhenAnim WalkWhenAnim WanderOffscreen WanderNoWarp WanderOnWater ChaseOnWater""",
        check_behavior,
        "Behaviors",
        ("different ActionBehaviors:", "\nInteractions\n"),
    ),
    "entity type": Family(
        "NPC SemiNPC Enemy Object",
        check_entity_type,
        "Entity types",
        ("different NPCType:", "\nOjbject Types\n"),
    ),
    "modifier": Family(
        """Holo ICE TIME COT Fixed FxdCol ALW PAU HIDE ROT ShwEm COG NGS ITHD NEAR WTA TOG NGF NDTCT
        DDIST ALF ShwKEY ITAH TOD debug""",
        check_modifier,
        "Name modifiers",
        ("all the possible ones:", "\nNPC Types\n"),
    ),
    "object": Family(
        """None BeetleGrass PushRock PressurePlate ANDGate CameraChange Item DoorOtherMap
        SetPlayerRespawn DoorSameMap Beemerang EventTrigger DialogueTrigger ANDBlock SavePoint
        JumpSpring DigSpot Switch MusicChange CoiledObject FixedAnim DigWall ItemSpawner
        EnemySpawner Dropplet PathPlatform BreakableRock RotatingPlatform Geizer MusicRange
        TempPlatform ScrewSwitch ResetCamera StencilSwitch RollingRock TriggerSwitch WindPusher
        WaterSwitch BattleMapChange""",
        check_object,
        "Object types",
        ("different ObjectTypes:", "\nAction Behaviors\n"),
    ),
    "interaction": Family(
        """None Talk Check SavePoint Event TalkReturnToOriginalFlip Shop ShopKeeper QuestBoard
        StorageAnt CaravanBadge VenusHeal LockedDoor""",
        check_interaction,
        "Interactions",
        ("different Interaction:", "\nDeath Types\n"),
    ),
    "death": Family(
        """None SpinSmoke Smoke Shrink PlayerDeath SpinNoSmoke SpinKO KO SpinSmokeNoSprite
        ShrinkNoSmoke NinjaLog Sink ExplodeAnim DropSprites""",
        check_death,
        "Death types",
        ("different DeathType:", "\0"),
    ),
}
ONLY_IN_NEWER_DOCS = {"modifier": {"ALF", "ShwKEY", "ITAH", "TOD", "debug"}}


def names_of(family):
    return set(FAMILIES[family].names.split())


@functools.cache
def rows_of(family):
    """The native spelling in the row of each name."""
    text = (ROOT / "docs" / "coverage.md").read_text(encoding="utf-8")
    text = text.split(f"## {FAMILIES[family].section}\n")[1].split("\n## ")[0]
    return {name: native for name, native, _ in ROW.findall(text)}


@functools.cache
def marks():
    found = set()
    for path in sorted((ROOT / "tests").rglob("test_*.py")):
        if re.search(r"^@covers\(", path.read_text(encoding="utf-8"), re.MULTILINE):
            module = ".".join(path.relative_to(ROOT / "tests").with_suffix("").parts)
            for name, test in vars(importlib.import_module(module)).items():
                if name.startswith("test_"):
                    found.update(getattr(test, "covers", ()))
    return found


@pytest.mark.parametrize("family", FAMILIES)
def test_the_lists_are_those_of_the_specification(family):
    path = DATA.parent / "spec" / "entity-data.txt"
    if not path.exists():
        pytest.skip("needs the specification, which is not part of the project")
    start, end = FAMILIES[family].spec_span
    text = path.read_text(encoding="utf-8").split(start)[1].split(end)[0]
    listed = set(re.findall(r"^(\w+)(?:\t|:?$)", text, re.MULTILINE)) - {"Name", "TODO", "UNUSED"}
    assert listed | ONLY_IN_NEWER_DOCS.get(family, set()) == names_of(family)


@pytest.mark.parametrize("family", FAMILIES)
def test_each_name_has_a_scenario(family):
    assert {name for marked, name in marks() if marked == family} == names_of(family)


@pytest.mark.parametrize("family", FAMILIES)
def test_each_name_has_a_row(family):
    assert names_of(family) - set(rows_of(family)) == set()


@pytest.mark.parametrize(
    ("family", "name"), [(family, name) for family in FAMILIES for name in sorted(names_of(family))]
)
def test_each_name_has_the_preset_or_option_that_its_row_gives(family, name, tmp_path):
    FAMILIES[family].check(name, rows_of(family)[name], tmp_path)
