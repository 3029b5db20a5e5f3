"""Every built-in event class, for `isinstance` and `match`."""

from overworld.behaviors.lookout import Spotted
from overworld.characters.player import AbilityUsed
from overworld.core.vocabulary.events import (
    AlertChanged,
    Attacked,
    BattleEnded,
    BattleStarted,
    Damaged,
    DayChanged,
    Detected,
    DialogueEnded,
    Died,
    EffectStarted,
    Emoted,
    Fell,
    FlagChanged,
    Healed,
    HourChanged,
    InsideChanged,
    Interacted,
    ItemChanged,
    MapChanged,
    Noticed,
    Removed,
    Said,
    SaveRequested,
    ScriptStarted,
    Spawned,
    StateChanged,
    Struck,
    Switched,
    VarChanged,
    WayBlocked,
)
from overworld.objects.arena import ArenaChanged
from overworld.objects.camera import CameraChanged
from overworld.objects.elements import WaterChanged
from overworld.objects.music import MusicChanged
from overworld.objects.pickups import PickedUp
from overworld.objects.projectiles import ProjectileEnded
from overworld.objects.rocks import Crushed
from overworld.objects.saving import CheckpointReached, Lured
from overworld.objects.spawners import SpawnFailed
from overworld.scripts.changes import Signaled

__all__ = [
    "AbilityUsed",
    "AlertChanged",
    "ArenaChanged",
    "Attacked",
    "BattleEnded",
    "BattleStarted",
    "CameraChanged",
    "CheckpointReached",
    "Crushed",
    "Damaged",
    "DayChanged",
    "Detected",
    "DialogueEnded",
    "Died",
    "EffectStarted",
    "Emoted",
    "Fell",
    "FlagChanged",
    "Healed",
    "HourChanged",
    "InsideChanged",
    "Interacted",
    "ItemChanged",
    "Lured",
    "MapChanged",
    "MusicChanged",
    "Noticed",
    "PickedUp",
    "ProjectileEnded",
    "Removed",
    "Said",
    "SaveRequested",
    "ScriptStarted",
    "Signaled",
    "SpawnFailed",
    "Spawned",
    "Spotted",
    "StateChanged",
    "Struck",
    "Switched",
    "VarChanged",
    "WaterChanged",
    "WayBlocked",
]
