"""Entity data to a native level and back, with nothing lost.

A line is made from a native table by the inverse of the reader, and is then read back by the reader
itself. On the way out, each field that came out wrong goes into the entity's `kept` table. On the
way in, each key that came out wrong is refused. So a gap in the inverse can cost no data.
"""

from overworld.formats.entitydata.writing.conversion import Conversion, convert, handles

__all__ = ["Conversion", "convert", "handles"]
