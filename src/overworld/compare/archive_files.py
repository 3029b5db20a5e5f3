"""The files beside the think params in an archive. Each is compared and merged whole."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from overworld.compare.records import Side
from overworld.compare.reports import Item
from overworld.formats.thinkparam.binders import Packed
from overworld.formats.thinkparam.param import content_of

Files = Mapping[str, Packed]


def items(old: Files, new: Files) -> list[Item]:
    found = []
    for name in {**old, **new}:
        if not _plays_alike(old.get(name), new.get(name)):
            fate = "added" if name not in old else "changed" if name in new else "removed"
            found.append(Item("files", f"{name}: {fate}", {"file": name, "change": fate}))
    return found


def resaved(old: Files, new: Files) -> list[str]:
    """The tables that differ only in their rows' names, their order or their layout."""
    shared = (name for name in old if name in new and old[name] != new[name])
    return [name for name in shared if _plays_alike(old[name], new[name])]


def merged(
    old: Files, sides: Sequence[Files], mods: Sequence[Path], prefer: Side | None
) -> tuple[Files, list[str], list[str]]:
    """Each file from the mod that changed it. Also the conflicts, and notes."""
    files: dict[str, Packed] = {}
    conflicts: list[str] = []
    notes: list[str] = []
    overruled: list[list[str]] = [[], []]
    for name in {**old, **sides[0], **sides[1]}:
        base, own = old.get(name), [side.get(name) for side in sides]
        saved = [side for side in (0, 1) if own[side] != base]
        changed = [side for side in saved if not _plays_alike(base, own[side])]
        rivals = changed or saved or [0]
        winner = rivals[-1] if prefer == "b" else rivals[0]
        if (file := own[winner]) is not None:
            files[name] = file
        if len(changed) > 1 and not _plays_alike(*own):
            cause = f"differs between {mods[0]} and {mods[1]}, and is not the base's in either"
            conflicts.append(f"{name}: {cause}")
        elif 1 - winner in saved and own[0] != own[1]:
            overruled[1 - winner].append(name)
        if changed and old:
            notes.append(f"{name} is {'taken from' if file else 'left out, as in'} {mods[winner]}")
    for mod, names in zip(mods, overruled, strict=True):
        if names:
            which = names[0] + f" and {len(names) - 1:,} more" * (len(names) > 1)
            cause = f"its row names and order in {which} give way to the other mod's"
            notes.append(f"{mod}: {cause}. No value is lost.")
    return files, conflicts, notes


def _plays_alike(one: Packed | None, other: Packed | None) -> bool:
    if one is None or other is None or one == other:
        return one == other
    return content_of(one.data) == content_of(other.data)
