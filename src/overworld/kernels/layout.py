"""The layout of the entity table: `floats[X, row]` and `ints[MODE, row]`, one array to a field.

Rows stay in creation order, and the player is row 0. Lengths are tiles. Each group of columns
names the module of `world` that owns it. Saves hold columns by name, but modes and bits by
number, so add to those only at the end.
"""

from typing import Literal, NamedTuple

Role = Literal["state", "link", "derived"]


class Column(NamedTuple):
    name: str
    role: Role
    """State is saved, and so is a link, which holds another row. Derived values are not."""
    blank: float


FLOAT_COLUMNS: list[Column] = []
INT_COLUMNS: list[Column] = []

NOBODY = -1
PLAYER_ROW = 0
FAR = 1e18
ENDLESS = -1


def _float(name: str, role: Role = "state", blank: float = 0.0) -> int:
    FLOAT_COLUMNS.append(Column(name, role, blank))
    return len(FLOAT_COLUMNS) - 1


def _int(name: str, role: Role = "state", blank: int = 0) -> int:
    INT_COLUMNS.append(Column(name, role, blank))
    return len(INT_COLUMNS) - 1


def _bits(count: int) -> list[int]:
    return [1 << position for position in range(count)]


# --- Identity and status: state/table.py ---

SERIAL = _int("serial")
BORN = _int("born")
RNG = _int("rng")

STATUS = _int("status")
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
    CALMING,  # nobody flees from it
    FLYING,
    COASTS,  # nothing has disturbed it since COAST was set
    UNCARRIED,  # a character that stands on the terrain, and not on an object
    COOLING,
    BLIND,  # arrives without seeing its goal
    SHIELDED,
    WAY_CLEAR,  # no terrain is in the way for as long as it coasts
    TETHERED,
    ALONE,  # no other body can touch it before its next look round
    TURNED,  # its wish has just changed, so it looks round at once
    DODGING,  # it takes another velocity than its order asks for
    RECOVERS,  # the dodge is over, and it is easing back
    MAKING_WAY,
    SETTLED,  # it has arrived at GOAL, or joined those who have
    DETOURS,  # its routes go round the bodies that will not make way
    WAITS,  # for its turn at a passage
    ADMITTED,  # to a passage
    IN_PASSAGE,
    STRIKES,
    EASES,  # its velocity is not yet the dodge that it chose
    UNDER_WAY,  # it wishes to move
    REMOTE,  # it leaves out its next look
    ASLEEP,
) = _bits(45)

WAKE = _int("wake")
"""Why the entity needs a decision from Python. See `wakes`."""

# --- Shape, from the definition: physics/shapes.py ---

TRAITS = _int("traits", "derived")
(
    IS_PLAYER,
    IS_NPC,
    IS_ENEMY,
    IS_OBJECT,
    LOOSE,
    PINNED,
    AVOIDS_LEDGES,
    ALWAYS_ACTIVE,
    OPAQUE,
    OPENABLE,
    OPENS_DOORS,
    ACTIVE_IN_PAUSE,
    ACTIVE_IN_CUTSCENES,
    DUMMY,
    HOVERS,
    FEELS_TOUCH,  # is woken on every frame of a touch
    FIXED_FACING,
    FLOATS,
    INDOORS,
    THINKS_AFAR,  # makes decisions beyond the camera's THINKING_DEPTH
    TURNS_SLOWLY,
    ON_GRID,  # moves from tile to tile
    AVOIDS,  # steers round others, and makes way for them
    PRESSABLE,  # whoever stands on it keeps its place
    SEES_IN_DARK,
    HIDES,  # whoever is inside is unseen
    VEILS,  # blocks sight without being solid
    MUFFLES,  # damps sound while it is solid
    HIDDEN_OUTSIDE,  # is seen only from its own room
) = _bits(29)
FEELS = _int("feels", "derived")
"""The IS_... bits of the bodies whose contacts a box reports."""
STOPPED_BY = _int("stopped_by", "derived")
"""The terrain bits that it cannot cross."""
ROOM = _int("room", "derived")
OUTDOORS, EVERY_ROOM = 0, -1
RADIUS, HEIGHT = _float("radius", "derived"), _float("height", "derived")
MASS, USUAL_SPEED = _float("mass", "derived"), _float("usual_speed", "derived")
HALF_X, HALF_Y = _float("half_x", "derived"), _float("half_y", "derived")
BOX_X, BOX_Y, BOX_Z = (_float(f"box_{axis}", "derived") for axis in "xyz")
"""From a box's position to its middle. The offset turns with its facing."""
EXTENT = _float("extent", "derived")
"""No part of its box is farther than this from its position."""
USE_RANGE = _float("use_range", "derived")
FULL_HOVER = _float("full_hover", "derived")
TURN_COS, TURN_SIN = _float("turn_cos", "derived"), _float("turn_sin", "derived")
"""Of the angle that it can turn in a frame, if it TURNS_SLOWLY."""

# --- Pose and motion: physics/bodies.py ---

X, Y, Z, YAW = _float("x"), _float("y"), _float("z"), _float("yaw")
LAST_X, LAST_Y, LAST_Z = _float("last_x"), _float("last_y"), _float("last_z")
LAST_YAW = _float("last_yaw")
MOVED = _int("moved", blank=-1)
"""The frame of its last move, which began at LAST."""
FACE_X, FACE_Y = _float("face_x", blank=1.0), _float("face_y")
AIM_X, AIM_Y = _float("aim_x"), _float("aim_y")
"""The facing that it is turning to. Both are zero once it is there."""
SUPPORT = _int("support", "link", NOBODY)
"""The box that it stands on."""
WANT_X, WANT_Y, RISE = _float("want_x"), _float("want_y"), _float("rise")
"""The velocity that it wants."""
NEXT_X, NEXT_Y = _float("next_x"), _float("next_y")
"""Where this frame's step aims."""
NUDGE_X, NUDGE_Y, NUDGE_Z = (_float(f"nudge_{axis}") for axis in "xyz")
GROUND_Z = _float("ground_z")
"""Added to the terrain's height. On open ground, each entity has a floor of its own."""
TETHER, TETHER_X, TETHER_Y = _float("tether", blank=FAR), _float("tether_x"), _float("tether_y")
HOVER = _float("hover")
COOLDOWN = _int("cooldown")
"""Active frames until its touch counts again."""

# --- The current order: plans/orders.py ---

MODE = _int("mode")
IDLE, DRIVEN, WAIT, TRAVEL, ROAM, FLEE, GLIDE, LAUNCH = range(8)
TIMER = _int("timer", blank=ENDLESS)
COUNT = _int("count")
"""Frames until a pause ends, or until the way ahead is looked at again. A glide's length."""
COAST = _int("coast")
"""Frames for which its wanted velocity stays right, so that steering can skip it. They have been
taken from TIMER and COUNT in advance."""
GOAL_BODY = _int("goal_body", "link", NOBODY)
"""The entity that the order is about. With none, it is about GOAL."""
LOOK = _int("look", "link", NOBODY)
GOAL_X, GOAL_Y, GOAL_Z, GOAL_YAW = (_float(f"goal_{axis}") for axis in ("x", "y", "z", "yaw"))
FROM_X, FROM_Y, FROM_Z, FROM_YAW = (_float(f"from_{axis}") for axis in ("x", "y", "z", "yaw"))
"""Where a glide began. For a walk, where its goal was when a route was last asked for."""
SPEED, WITHIN, ARC = _float("speed"), _float("within"), _float("arc")
FLEE_AIM = _float("flee_aim")
"""The distance from the threat that a flight is trying to reach next."""
PAUSE_LEAST, PAUSE_MOST = _int("pause_least"), _int("pause_most")
PATIENCE = _int("patience")
STEP = _int("step")
"""The step of its routine that it is on, counted from 1. It is 0 with no routine."""
PROGRAM = _int("program", "derived", NOBODY)
"""Where that routine begins in the table of steps. See `movement/routines.py`."""

# --- The route: navigation/following.py ---

ROUTE = _int("route")
UNPLANNED, DIRECT, WAYPOINTS, HALTED, PRESSING = range(5)
WAY_X, WAY_Y = _float("way_x"), _float("way_y")
"""The next waypoint. Under DRIVEN and LAUNCH it is a velocity, and under FLEE a direction."""
AFTER_X, AFTER_Y = _float("after_x"), _float("after_y")
"""The waypoint after that one, or the same again if it is the last."""
SHORTFALL = _float("shortfall")
"""How far it must still get along its route for that to count as progress."""
STALL = _int("stall")
"""Frames of walking without progress, less those spent in a queue that moves."""
SINCE_GAIN = _int("since_gain")
"""The same, with those."""
LEAST_LEFT = _float("least_left", blank=FAR)
"""The length of the shortest route that it has been given to its present goal."""
SETBACKS = _int("setbacks")
"""How often since then it has been stuck, driven back, or sent on a route no shorter."""
SQUEEZE = _int("squeeze")
"""The frame until which it makes itself thin."""
BLOCKER = _int("blocker", "link", NOBODY)
"""The body that is holding it up."""

# --- Tiles, steps and manners of those ON_GRID: physics/grid.py ---

TILE, PRIOR_TILE = _int("tile"), _int("prior_tile")
"""The tile that it is on or is stepping to, and the one before. See `movement/grid_tiles.py`."""
PACE = _float("step_speed")
"""The speed of its step. It is zero at rest."""
PLAN, STEPS, GOAL_TILE = _int("plan"), _int("steps"), _int("goal_tile")
"""Its next steps, how many they are, and where its goal was when they were planned."""
TO_GO, LEAST_TO_GO = _int("to_go"), _int("least_to_go")
"""The steps left of its way, and the fewest that it has had left."""
WAITED = _int("waited")
"""Frames for which it has wanted to step, and could not."""
NO_NEED = -1
NEED = _int("need", blank=NO_NEED)
"""What it wants of the router. See `movement/travel.py`."""
YIELDS_TO, YIELDED = _int("yields_to", "link", NOBODY), _int("yielded")
"""The walker that it makes way for, and for how many frames it has."""
POST = _int("post")
POST_FACE_X, POST_FACE_Y = _float("post_face_x"), _float("post_face_y")
"""The tile that an idler left to make way, and how it faced there."""
DRIFT_X, DRIFT_Y = _float("drift_x"), _float("drift_y")
"""Nudges that do not yet add up to a step."""
PRESSED = _int("pressed", "link", NOBODY)
"""The body on the next tile that it walked into this frame, which counts as touching it."""
LEAN_X, LEAN_Y = _float("lean_x", "derived"), _float("lean_y", "derived")
"""How far it reaches this frame into what stops its step, so that a solid box feels it."""

# --- Avoidance and manners: physics/motion.py ---

WISH_X, WISH_Y = _float("wish_x"), _float("wish_y")
DODGE_X, DODGE_Y = _float("dodge_x"), _float("dodge_y")
"""While it is DODGING, the velocity that its order asks for, and the one that it chose."""
REST_X, REST_Y = _float("rest_x"), _float("rest_y")
BEND_X, BEND_Y = _float("bend_x"), _float("bend_y")
ASIDE_X, ASIDE_Y = _float("aside_x"), _float("aside_y")
"""While it is MAKING_WAY: its own place, the last spot with a straight way there, and its aim."""
STAY = _int("stay")
"""Frames until it may go back."""
PASSAGE = _int("passage", blank=NOBODY)
"""The label of the narrow place that it is in or coming to."""
ENTRY_X, ENTRY_Y = _float("entry_x"), _float("entry_y")
ENTRY_WAY = _int("entry_way")
EAST, WEST, SOUTH, NORTH = range(4)
"""Where it goes in, and which way. Opposite ways differ in their lowest bit."""
QUEUED = _int("queued")
"""Frames for which the passage has been another side's."""

# --- Senses: ai/senses.py ---

NEAR_RANGE, TOUCH_RANGE = _float("near_range", "derived"), _float("touch_range", "derived")
SIGHT, SIGHT_COS = _float("sight", "derived"), _float("sight_cos", "derived")
SIGHT_SIN_UP = _float("sight_sin_up", "derived", 1.0)
SMELL = _float("smell", "derived")
REACH = _float("reach", "derived")
"""The longest of those ranges."""
HEARS = _int("hears", "derived")
HEARING, HEARING_BONUS = _float("hearing", "derived"), _float("hearing_bonus", "derived")
SOUND_CUT, HEARING_COS = _float("sound_cut", "derived"), _float("hearing_cos", "derived")
HEARING_SIN_UP = _float("hearing_sin_up", "derived")
HINT_X, HINT_Y = _float("hint_x"), _float("hint_y")
"""Where the last noise that it heard was, or where it was called to."""
TEAM, HOSTILE = _int("team", "derived"), _int("hostile", "derived")
ADMITS = _int("admits", "derived")
"""The teams for which a door opens."""
TARGET = _int("target", "link", NOBODY)
KNOWN_X, KNOWN_Y = _float("known_x"), _float("known_y")
"""Where it last sensed its target."""
BAND_IN, BAND_OUT = _float("band_in"), _float("band_out", blank=FAR)
"""Its mind wakes when the sensed target is not between these distances."""
ALARM = _int("alarm")
"""Frames until its mind wakes."""
SENSED = _int("sensed")
(
    IN_RANGE,
    TOUCHING,
    SEES,
    SMELLS,
    GLIMPSES,  # its target is in view, and it is halfway to seeing it
    ON_EDGE,  # it has suspicion or wariness to wear off
    TOLD,  # it has been given its target since it last sensed anything
) = _bits(7)
SIGHT_HALF_WIDTH = _float("sight_half_width", "derived", FAR)
SUSPICION = _float("suspicion")
NOTICE_RATE, CALM_RATE = _float("notice_rate", "derived"), _float("calm_rate", "derived")
"""By how much suspicion rises and drains in a frame. With no NOTICE_RATE, it is not kept."""
SINCE_SEEN, WARY_FRAMES = _int("since_seen"), _int("wary_frames", "derived")
"""Counts from 1 since it last saw its target, and is 0 once it is no longer wary."""
OPEN_SPOT = _int("open_spot", "link", NOBODY)
"""The hiding spot that it can see into."""
PASSED_OVER = _int("passed_over", "link", NOBODY)
"""A foe that it could not get at, and does not leave another for."""
DAMPING = _float("damping", "derived")
"""How much of a noise's reach a box that MUFFLES takes."""

# --- Light: ai/lighting.py ---

GLOW, GLOW_REACH = _float("glow", "derived"), _float("glow_reach", "derived")
IS_ON = _int("is_on", "derived")
"""The entity's `on`."""
CARRIER = _int("carrier", "link", NOBODY)
IS_CARRIED = _int("is_carried", "derived")
LIT, LIT_IN_PASS = _float("lit", "derived"), _int("lit_in_pass", "derived")
"""The light on a body, which is worked out at most once in a PASS."""
LIGHTS = _int("lights", "derived")
"""A list, by slot, of the lights that are shining."""

# --- Evidence: ai/clues.py ---

CLUE, NOTICES = _int("clue", "derived"), _int("notices", "derived")
"""Which kind of clue it can be, and which kinds it looks out for."""
BODY_CLUE, DOOR_CLUE, LIGHT_CLUE, LOOT_CLUE, OTHER_CLUE = _bits(5)
CLUES_SEEN = _int("clues_seen")
"""A checksum of the clues in view at its last look."""
CLUES = _int("clues", "derived")
"""A list, by slot."""

# --- The kernels' own: a box's place in the index, and scratch ---

BUCKET, NEXT_IN_BUCKET = _int("bucket", "derived", NOBODY), _int("next_in_bucket", "derived")
SHADOW = _int("shadow", "derived", NOBODY)
SLEEP_X, SLEEP_Y = _float("sleep_x", "derived", FAR), _float("sleep_y", "derived")
SLEEP_STIRS = _int("sleep_stirs", "derived")
"""Where it last stood clear of all boxes, and `stirs_at` that place then."""
PUSH_X, PUSH_Y = _float("push_x", "derived"), _float("push_y", "derived")
NEARBY, MARK = _int("nearby", "derived"), _int("mark", "derived")
"""Lists, which are indexed by slot and not by row."""

# --- Params: settings of the whole map, in one array of floats ---

(
    FRAME,
    ORIGIN_X,
    ORIGIN_Y,
    CELLS_PER_TILE,
    OUTSIDE,  # the terrain bit of everything beyond the grid
    FLAT,
    DECKED,  # the surface differs from the terrain
    LOWEST_Z,
    WIDEST_RADIUS,
    CURRENT_ROOM,
    HOLDS,
    GATED,  # only what the camera takes in runs
    CAMERA_X,
    CAMERA_Y,
    VIEW_WIDTH,
    VIEW_HEIGHT,
    VIEW_DEPTH,
    VIEW_TILT,
    ACTIVE_DEPTH,
    THINKING_DEPTH,
    IDLE_HALF_WIDTH,  # the share of the view's width, from its middle, in which idlers run
    NEWBORN_FRAMES,  # for so long after it appears, an entity runs anywhere in view
    ROWS,
    PASS,  # counts the looks at the map, between any two of which it may have changed
    AMBIENT,  # the map's own light
    LIGHT_COUNT,
    LIGHTS_IN_PASS,  # when LIGHTS was made
    HAS_SPOTS,  # a hiding spot has come onto the map
    PARAM_COUNT,
) = range(29)

# What may be holding the world, as bits of HOLDS.
BATTLE, PAUSE, MESSAGE, CUTSCENE = _bits(4)
