"""A level to start from: a map's guesses as rules, and what is unclaimed as comments."""

import os
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from overworld.core.errors import OverworldError, input_error, printable
from overworld.core.shapes import folded
from overworld.formats import EDITOR_SUFFIXES, editors
from overworld.formats.tilemap.doubts import doubted_labels
from overworld.formats.tilemap.labels import all_properties, first_label
from overworld.formats.tilemap.options import fields_of, is_set, option_keys
from overworld.formats.tilemap.reading import DrawnMap
from overworld.formats.tilemap.roles import references_in
from overworld.formats.tilemap.summary import entity_claims, left_over_labels
from overworld.formats.tilemap.survey import Survey
from overworld.formats.toml_text import inline
from overworld.level.draft import Draft
from overworld.level.level import partial_level
from overworld.level.recovery import Recovery
from overworld.level.references import split_part
from overworld.level.settings import OPEN_FORMAT
from overworld.objects.doors import Door

_MOST_UNCLAIMED = 40
_HEADINGS = {
    "solid": "Layers, classes and values that block. Those in comments are floor for now.",
    "set_aside": "Properties that are the game's own. Those in comments set an option for now.",
    "ground": 'Other ground: "water", "pit", "hazard", "barrier", "counter" or "floor".',
    "kinds": 'What objects are: "player", a type such as "npc" or "door", or a kind from below.',
    "rename": 'Properties that mean an option, such as "facing" or "mind.sight".',
    "reverse": "Properties that point at entities which should read this one's `on`.",
}
_LISTS = ("solid", "set_aside")
_KIND_EXAMPLE = """
# Options that many objects share go in a kind:
# [kinds.guard]
# type = "enemy"
# mind = { sight = 6 }
"""


class _Rule(NamedTuple):
    key: str
    label: str
    value: str = ""


def level_beside(path: Path) -> Path:
    return _map_file(path).with_suffix(".toml")


def starting_level(path: Path, output: Path) -> str:
    """It plays as the map would by itself in format 2, less properties that fit no option."""
    _map_file(path)
    trial = _Trial(path, output)
    surveys = [_survey(draft) for draft in trial.drafts([])]
    active = dict(rule for survey in surveys for rule in _guesses(survey))
    # A rule would silence the warning about a doubtful guess, so that is left to the author.
    doubted = {label for survey in surveys for label in doubted_labels(survey)}
    doubtful = {it: "a doubtful guess: see `check`" for it in active if it.label in doubted}
    active = {it: why for it, why in active.items() if it not in doubtful}
    # A rule is blunter than a guess: it also overrides the marks within a layer.
    if not trial.agrees(list(active), surveys):
        active = {it: why for it, why in active.items() if trial.agrees([it], surveys)}
        active = active if trial.agrees(list(active), surveys) else {}
    misfits = _misfits(trial.drafts(list(active)))
    active |= dict.fromkeys(misfits, "its value does not fit the option of that name")
    taken = {rule[:2] for rule in active}
    spare = doubtful | {rule: why for rule, why in _unclaimed(surveys) if rule[:2] not in taken}
    head = f"format = {OPEN_FORMAT}\n\n[{trial.key}]\nfile = {inline(trial.file)}\n"
    if any(issubclass(role.cls, Door) for survey in surveys for role in survey.roles):
        head += "# automatic_doors = true  # if no lock or condition opens them\n"
    sections = (_section(trial.key, key, active, spare) for key in _HEADINGS)
    return "".join([head, *sections, _KIND_EXAMPLE])


def _map_file(path: Path) -> Path:
    file = split_part(path)[0]
    if file.suffix.lower() not in EDITOR_SUFFIXES:
        fix = f"Name a file that ends in one of {', '.join(EDITOR_SUFFIXES)}."
        raise input_error("this is no Tiled or LDtk map", fix, file=path)
    return file


class _Trial:
    """Reads all of a map's levels under some rules."""

    def __init__(self, path: Path, output: Path) -> None:
        self._output = output
        self.key = "ldtk" if _map_file(path).suffix.lower() == ".ldtk" else "tiled"
        self.file = Path(os.path.relpath(path, output.parent)).as_posix()

    def drafts(self, rules: list[_Rule]) -> list[Draft]:
        table: dict[str, Any] = {"file": self.file}
        for key, label, value in rules:
            if key in _LISTS:
                table.setdefault(key, []).append(label)
            else:
                table.setdefault(key, {})[label] = value
        level = Draft({"format": OPEN_FORMAT, self.key: table}, self._output)
        first = editors.with_map(level, self.key, None)
        parts = (name.removeprefix(f"{self._output.name}#") for name in first.siblings)
        return [first, *(editors.with_map(level, self.key, part) for part in parts)]

    def agrees(self, rules: list[_Rule], surveys: list[Survey]) -> bool:
        try:
            drafts = self.drafts(rules)
        except OverworldError:
            return False
        return [_outcome(_survey(it)) for it in drafts] == list(map(_outcome, surveys))


def _survey(draft: Draft) -> Survey:
    assert isinstance(draft.source, DrawnMap)
    return draft.source.survey


def _outcome(survey: Survey) -> object:
    roles = [(role.obj.id, role.cls, role.is_player) for role in survey.roles]
    return zlib.crc32(survey.terrain.cells.tobytes()), roles


def _misfits(drafts: list[Draft]) -> Iterator[_Rule]:
    for draft in drafts:
        survey, recovery = _survey(draft), Recovery()
        partial_level(draft, recovery)
        cast = [role for role in survey.roles if not role.is_player]
        for path, _, _ in recovery.faults:
            match path:
                case ("entity", int(index), str(key), *_) if index < len(cast):
                    role = cast[index]
                case ("player", str(key), *_) if survey.player:
                    role = survey.player
                case _:
                    continue
            for name in role.properties:
                if folded(name.partition(".")[0]) == folded(key):
                    yield _Rule("set_aside", f"{role.choice.label}:{name}")


def _guesses(survey: Survey) -> Iterator[tuple[_Rule, str]]:
    for became, noun, label, by in survey.walls.claims:
        if label and by in ("name", "layer", "sparseness"):
            rule = _Rule("solid", label) if became == "wall" else _Rule("ground", label, became)
            yield rule, f"{noun}, by {'its layer' if by == 'layer' else 'name'}"
    for became, _, label, by in entity_claims(survey):
        yield _Rule("kinds", label, became), f"by {by}"


def _unclaimed(surveys: list[Survey]) -> Iterator[tuple[_Rule, str]]:
    left_over = sum(map(left_over_labels, surveys), Counter[tuple[str, str]]())
    for (label, layer), count in left_over.most_common():
        where = f"{count:,} passed over in {layer}"
        yield _Rule("kinds", label or layer, "prop"), where
        if not label:
            yield _Rule("solid", layer), "layer of objects"
    for survey in surveys:
        for became, noun, label, _ in survey.walls.claims:
            if became == "floor":
                yield _Rule("solid", label), noun
        for role, missing in survey.incomplete:
            yield _Rule("kinds", role.choice.label, role.choice.label), f"lacks {missing}"
        for role in survey.roles:
            keys = option_keys(role, survey.rules)
            for name, value in (role.properties | role.aside).items():
                if folded(name.partition(".")[0]) in keys and is_set(value):
                    yield _Rule("set_aside", name), f"of {role.choice.label}"
                elif name != "iid" and is_set(value) and folded(name) not in fields_of(role.cls):
                    yield (
                        _Rule("rename", name, "option"),
                        f"of {role.choice.label}; in props for now",
                    )
        entities = {role.obj.id for role in survey.roles}
        for _, obj in survey.map.objects:
            for name, value in all_properties(survey.map, obj).items():
                if any(target.id in entities for target in references_in(value)):
                    yield _Rule("reverse", name, "open_when"), f"of {first_label(survey.map, obj)}"


def _section(table: str, key: str, active: dict[_Rule, str], spare: dict[_Rule, str]) -> str:
    own, others = (
        [(it, why) for it, why in each.items() if it.key == key] for each in (active, spare)
    )
    rows = [_row(rule, why) for rule, why in own]
    rows += (f"# {_row(rule, why)}" for rule, why in others[:_MOST_UNCLAIMED])
    if len(others) > _MOST_UNCLAIMED:
        rows.append(f"# and {len(others) - _MOST_UNCLAIMED:,} more")
    if not rows:
        return ""
    if key in _LISTS:
        rows = [f"{key} = [", *(f"    {row}" for row in rows), "]"]
    else:
        rows.insert(0, f"[{table}.{key}]")
    return "".join(f"{row}\n" for row in ("", f"# {_HEADINGS[key]}", *rows))


def _row(rule: _Rule, why: str) -> str:
    pair = inline({rule.label: rule.value}).removeprefix("{ ").removesuffix(" }")
    return f"{f'{inline(rule.label)},' if rule.key in _LISTS else pair}  # {printable(why)}"
