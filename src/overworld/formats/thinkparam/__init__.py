"""NpcThinkParam, the table that sets the senses and the leash of the Souls games' enemies."""

from overworld.formats.thinkparam.edits import Change, with_cells
from overworld.formats.thinkparam.files import SUFFIXES, encoded, is_table, read_table
from overworld.formats.thinkparam.from_level import read_edits
from overworld.formats.thinkparam.levels import arena, toml_text
from overworld.formats.thinkparam.meaning import Assumptions, caveats, effects, mind_of, oddities
from overworld.formats.thinkparam.name_lists import with_listed_names
from overworld.formats.thinkparam.names import with_storable_names
from overworld.formats.thinkparam.patches import with_rows
from overworld.formats.thinkparam.table import Row, Table

__all__ = [
    "SUFFIXES",
    "Assumptions",
    "Change",
    "Row",
    "Table",
    "arena",
    "caveats",
    "effects",
    "encoded",
    "is_table",
    "mind_of",
    "oddities",
    "read_edits",
    "read_table",
    "toml_text",
    "with_cells",
    "with_listed_names",
    "with_rows",
    "with_storable_names",
]
