"""One line of entity data as a named, typed record. The order of the fields is the layout."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, get_type_hints

from overworld.core import limits
from overworld.core.errors import OverworldError, Problem, input_error
from overworld.core.shapes import Invalid
from overworld.formats.entitydata import codecs, vocabulary
from overworld.formats.entitydata.codecs import (
    FLOAT,
    INTEGER,
    VECTOR,
    Codec,
    Color,
    Counted,
    Emoticon,
    Floats,
    One,
    Repeated,
    Slots,
    Vector,
)

SEPARATOR = "}"


def _named(noun: str, names: tuple[str, ...]) -> Codec:
    return One(codecs.name_reader(noun, names))


Int = Annotated[int, INTEGER]
Float = Annotated[float, FLOAT]
Bool = Annotated[bool, One(codecs.read_bool)]
Vec = Annotated[Vector, VECTOR]
BehaviorName = Annotated[str, _named("behavior", vocabulary.BEHAVIORS)]


@dataclass(frozen=True, slots=True)
class Record:
    """An entity as the game stores it. Times are in frames, and -1 mostly means none."""

    name: str
    line: int
    text: tuple[str, ...]
    """Every field as it was spelled, with the tail, so that a writer can leave it untouched."""

    entity_type: Annotated[str, _named("entity type", vocabulary.ENTITY_TYPES)]
    object_type: Annotated[str, _named("object type", vocabulary.OBJECT_TYPES)]
    behavior: BehaviorName
    near_behavior: BehaviorName
    interaction: Annotated[str, _named("interaction", vocabulary.INTERACTIONS)]
    death_type: Annotated[str, _named("death type", vocabulary.DEATH_TYPES)]
    position: Vec
    anim_id: Int
    """Its sprite or model; for an item, the item's id."""
    flip: Bool
    body_height: Float
    body_radius: Float
    near_range: Float
    timer: Float
    speed: Float
    frequency: Float
    near_frequency: Float
    speed_multiplier: Float
    radius_limit: Float
    wander_radius: Float
    teleport_radius: Float
    has_box: Bool
    box_is_trigger: Bool
    box_size: Vec
    box_center: Vec
    freeze_time: Float
    freeze_size: Vec
    freeze_offset: Vec
    event_id: Int
    requires: Annotated[Slots[int], Counted(INTEGER, 10)]
    limit: Annotated[Slots[int], Counted(INTEGER, 10)]
    data: Annotated[Slots[int], Counted(INTEGER, 10)]
    vectors: Annotated[Slots[Vector], Counted(VECTOR, 10)]
    dialogues: Annotated[Slots[Vector], Counted(VECTOR, 20)]
    angles: Vec
    battle_ids: Annotated[Slots[int], Counted(INTEGER, 4)]
    tag_color: Annotated[Color, Floats(Color)]
    emoticon_offset: Vec
    inside_id: Int
    emoticons: Annotated[tuple[Emoticon, ...], Repeated(codecs.EMOTICON, 10)]
    tattle_id: Int
    regional_flag: Int
    initial_height: Float
    bob_range: Float
    bob_speed: Float
    activation_flag: Int
    return_to_height: Annotated[bool, One(codecs.read_bool_or_digit)]

    @property
    def tail(self) -> tuple[str, ...]:
        """The fields past those that the game reads."""
        return self.text[len(COLUMNS) :]


LAYOUT: dict[str, Codec] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Record, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
COLUMNS = tuple(column for name, codec in LAYOUT.items() for column in codec.columns(name))


def parse_record(text: str, name: str = "", line: int = 1, file: Path | None = None) -> Record:
    """Read one line. The error for a bad line holds a problem for each bad field."""
    fields = tuple(text.split(SEPARATOR, limits.COLUMNS))
    if len(fields) > limits.COLUMNS:
        cause = f"the line has more fields than the limit of {limits.COLUMNS:,}"
        raise input_error(cause, "Give each entity a line of its own.", file=file, line=line)
    if len(fields) < len(COLUMNS):
        cause = f"entity data has {len(COLUMNS)} or more fields a line, and this has {len(fields)}"
        fix = f"Check that the line is whole, with {SEPARATOR} between its fields."
        raise input_error(cause, fix, file=file, line=line, entity=name or None)
    values, problems = [], []
    for position, column in enumerate(COLUMNS):
        try:
            values.append(_read_field(position, fields[position]))
        except Invalid as error:
            _, cause, fix = error.faults[0]
            key = f"{column.label} (field {position})"
            problems.append(
                Problem(cause, fix, str(file) if file else None, line, name or None, key)
            )
    if problems:
        raise OverworldError(*problems)
    stream = iter(values)
    return Record(name, line, fields, *(codec.build(stream) for codec in LAYOUT.values()))


@lru_cache(maxsize=4096)
def _read_field(position: int, text: str) -> Any:
    # Most fields are spelled alike on every line.
    return COLUMNS[position].read(text)
