"""The layout of the entity table: `real[X, row]` and `whole[MODE, row]`, one array to a field.

Rows stay in the order in which entities were made, and the player is row 0. Lengths are tiles.
Saves hold columns by name, but modes and bits by number: add to those only at the end.
"""

from typing import Literal, NamedTuple

Role = Literal["state", "link", "derived"]


class Column(NamedTuple):
    name: str
    role: Role
    """State is saved, and so is a link, which holds another row. The rest can be worked out."""
    blank: float


REAL_COLUMNS: list[Column] = []
WHOLE_COLUMNS: list[Column] = []

NOBODY = -1
PLAYER_ROW = 0
FAR = 1e18
ENDLESS = -1


def _real(name: str, role: Role = "state", blank: float = 0.0) -> int:
    REAL_COLUMNS.append(Column(name, role, blank))
    return len(REAL_COLUMNS) - 1


def _whole(name: str, role: Role = "state", blank: int = 0) -> int:
    WHOLE_COLUMNS.append(Column(name, role, blank))
    return len(WHOLE_COLUMNS) - 1


def _bits(count: int) -> list[int]:
    return [1 << position for position in range(count)]


# Where it is, and was before its last move, which was on frame MOVED.
X, Y, Z, YAW = _real("x"), _real("y"), _real("z"), _real("yaw")
LAST_X, LAST_Y, LAST_Z = _real("last_x"), _real("last_y"), _real("last_z")
LAST_YAW = _real("last_yaw")
MOVED = _whole("moved", blank=-1)
FACE_X, FACE_Y = _real("face_x", blank=1.0), _real("face_y")
SUPPORT = _whole("support", "link", NOBODY)

# Where it means to go: a velocity, and the spot that this frame's step aims for.
WANT_X, WANT_Y, RISE = _real("want_x"), _real("want_y"), _real("rise")
NEXT_X, NEXT_Y = _real("next_x"), _real("next_y")
NUDGE_X, NUDGE_Y, NUDGE_Z = (_real(f"nudge_{axis}") for axis in "xyz")
PUSH_X, PUSH_Y = _real("push_x", "derived"), _real("push_y", "derived")

# Its body. A box's middle is offset from its position, and turns with its facing.
RADIUS, HEIGHT = _real("radius", "derived"), _real("height", "derived")
HALF_X, HALF_Y = _real("half_x", "derived"), _real("half_y", "derived")
BOX_X, BOX_Y, BOX_Z = (_real(f"box_{axis}", "derived") for axis in "xyz")
EXTENT = _real("extent", "derived")
"""No part of its box is farther than this from its position."""
GROUND_Z = _real("ground_z")
"""Added to the terrain's height. On open ground, each entity has a floor of its own."""
STOPPED_BY = _whole("stopped_by", "derived")

# Its current order.
MODE = _whole("mode")
IDLE, DRIVEN, WAIT, TRAVEL, ROAM, FLEE, GLIDE, LAUNCH = range(8)
TIMER = _whole("timer", blank=ENDLESS)
COUNT = _whole("count")
"""Frames until a pause ends, or until the way ahead is looked at again. A glide's length."""
COAST = _whole("coast")
"""Frames for which its wanted velocity stays right, so that steering can pass it by. They have
been taken from TIMER and COUNT in advance."""
TARGET = _whole("target", "link", NOBODY)
LOOK = _whole("look", "link", NOBODY)
GOAL_X, GOAL_Y, GOAL_Z, GOAL_YAW = (_real(f"goal_{axis}") for axis in ("x", "y", "z", "yaw"))
FROM_X, FROM_Y, FROM_Z, FROM_YAW = (_real(f"from_{axis}") for axis in ("x", "y", "z", "yaw"))
"""Where a glide began. For a walk, where its goal was when a route was last asked for."""
WAY_X, WAY_Y = _real("way_x"), _real("way_y")
PACE, WITHIN, ARC = _real("pace"), _real("within"), _real("arc")
PAUSE_LEAST, PAUSE_MOST = _whole("pause_least"), _whole("pause_most")
ROUTE = _whole("route")
UNPLANNED, DIRECT, LEGS, HALTED, PRESSING = range(5)
STALL = _whole("stall")
"""Frames of walking without getting on."""
PATIENCE = _whole("patience")
SQUEEZE = _whole("squeeze")
"""The frame until which it makes itself thin."""
TETHER, TETHER_X, TETHER_Y = _real("tether", blank=FAR), _real("tether_x"), _real("tether_y")

# What it watches.
NEAR_RANGE, TOUCH_RANGE = _real("near_range", "derived"), _real("touch_range", "derived")
SIGHT, SIGHT_COS = _real("sight", "derived"), _real("sight_cos", "derived")
SIGHT_SIN_UP = _real("sight_sin_up", "derived", 1.0)
SMELL = _real("smell", "derived")
REACH = _real("reach", "derived")
"""The longest of those ranges."""
HEARING, HEARING_BONUS = _real("hearing", "derived"), _real("hearing_bonus", "derived")
SOUND_CUT, HEARING_COS = _real("sound_cut", "derived"), _real("hearing_cos", "derived")
HEARING_SIN_UP = _real("hearing_sin_up", "derived")
HINT_X, HINT_Y = _real("hint_x"), _real("hint_y")
"""Where the last noise that it heard was, or where it was called to."""
USE_RANGE = _real("use_range", "derived")
TEAM, HOSTILE = _whole("team", "derived"), _whole("hostile", "derived")
PREY = _whole("prey", "link", NOBODY)
KNOWN_X, KNOWN_Y = _real("known_x"), _real("known_y")
BAND_IN, BAND_OUT = _real("band_in"), _real("band_out", blank=FAR)
"""Its mind wakes when sensed prey is not between these distances."""
ALARM = _whole("alarm")
"""Frames until its mind wakes."""
SENSED = _whole("sensed")
IN_RANGE, TOUCHING, SEES, SMELLS = _bits(4)

WAKE = _whole("wake")
DONE, FAILED, RANGE, SENSES, ALARMED, STRAINED, FELL, HURT, FRESH, DOZED, HEARD, CALLED = _bits(12)

STATUS = _whole("status")
(
    EXISTS,
    SOLID,
    ACTIVE,
    RUNS,  # active, and not held by a pause
    THINKS,  # may also start something new
    GROUNDED,
    EXTERNAL,
    SCRIPTED,
    LEASHED,  # wakes when its tether stops it
    KEEPS_ON,  # its order does not end on arriving
    STRAIGHT,
    EASED,
    LOOKS_AWAY,
    ASKED,  # a route search is under way
    BUMPED,  # another body pushed it last frame
    GLIDED,  # a glide placed it this frame
    JUMPS,
    STUNNED,
    TRAPPED,
    DYING,
    UNSEEN,
    TATTLING,
    FLYING,
    COASTS,  # nothing has disturbed it since COAST was set
    UNENCUMBERED,  # a character that nothing carries
    COOLING,
    BLIND,  # arrives without seeing its goal
    SHIELDED,
    WAY_CLEAR,  # no ground lies in the way for as long as it coasts
    TETHERED,
) = _bits(30)

TRAITS = _whole("traits", "derived")
(
    IS_PLAYER,
    IS_NPC,
    IS_ENEMY,
    IS_OBJECT,
    LOOSE,
    PINNED,
    CAREFUL,  # does not walk off ledges
    ALWAYS_ACTIVE,
    OPAQUE,
    OPENABLE,
    OPENS_DOORS,
    ACTIVE_IN_PAUSE,
    ACTIVE_IN_CUTSCENES,
    DUMMY,
    HOVERS,
    MINDS_TOUCH,  # is woken on every frame of a touch
    FIXED_FACING,
    FLOATS,
    INDOORS,
    HEARS,
) = _bits(20)
FEELS = _whole("feels", "derived")

ROOM = _whole("room", "derived")
OUTDOORS, EVERY_ROOM = 0, -1
COOLDOWN = _whole("cooldown")
"""Active frames until its touch counts again."""
HOVER, FULL_HOVER = _real("hover"), _real("full_hover", "derived")

SERIAL = _whole("serial")
BORN = _whole("born")
RANDOM = _whole("random")

# A box's place in the index, and scratch that kernels share.
BUCKET, NEXT_IN_BUCKET = _whole("bucket", "derived", NOBODY), _whole("next_in_bucket", "derived")
SHADOW = _whole("shadow", "derived", NOBODY)
AT_HAND, MARK = _whole("at_hand", "derived"), _whole("mark", "derived")

# The dials: settings of the whole map, in one array of floats.
(
    FRAME,
    ORIGIN_X,
    ORIGIN_Y,
    CELLS_PER_TILE,
    OUTSIDE,
    FLAT,
    LOWEST_Z,
    WIDEST_RADIUS,
    GATED,
    CAMERA_X,
    CAMERA_Y,
    VIEW_WIDTH,
    VIEW_HEIGHT,
    VIEW_DEPTH,
    VIEW_TILT,
    STRICT,
    HOLDS,
    CURRENT_ROOM,
    DIAL_COUNT,
) = range(19)

# What may be holding the world, as bits of that dial.
BATTLE, PAUSE, MESSAGE, CUTSCENE = _bits(4)
