"""One cell's value, as text and back."""

import math
import re
import struct

from overworld.core.errors import quoted
from overworld.core.shapes import Invalid, expected
from overworld.formats.thinkparam.games import Field

Value = int | float | bytes | str
"""Bytes are padding. Text is what a column of unknown type holds, if not a number."""

_NUMBER = re.compile(r"[-+]?((\d{1,40}([.,]\d*)?|[.,]\d+)(e[-+]?\d{1,3})?|nan|inf)", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_BOOLS = {"true": 1, "false": 0}
_UNKNOWN_PADDING = "system.byte[]"
_SINGLE = struct.Struct("f")
_SINGLE_DIGITS = 9
_LARGEST_SINGLE = 3.4028235e38


def value_of(text: str, field: Field | None) -> Value | None:
    """Parse a cell. Returns None for padding that the text does not give. Raises `Invalid`."""
    text = text.strip()
    if field is not None and field.is_padding:
        return _padding(text, field.size)
    if field is not None:
        return _fitted(number_of(text, is_int=field.code != "f"), field)
    is_number = _NUMBER.fullmatch(text.lower()) or text.lower() in _BOOLS
    return number_of(text) if is_number else text


def number_of(text: str, *, is_int: bool = False) -> float:
    plain = text.strip().lower().replace("\N{MINUS SIGN}", "-")
    if plain in _BOOLS:
        return _BOOLS[plain]
    if not _NUMBER.fullmatch(plain):
        raise expected("a number", text, "12")
    if _GROUPED.fullmatch(plain) and (is_int or "," in plain):
        cause = f"the mark in {quoted(text)} could be for decimals or for thousands"
        raise Invalid(cause, "Write it with no thousands mark, and with a point for decimals.")
    return int(plain) if plain.lstrip("+-").isdecimal() else float(plain.replace(",", "."))


def text_of(value: Value) -> str:
    if isinstance(value, bytes):
        # The editors take one byte of padding as a plain number.
        return f"[{'|'.join(map(str, value))}]" if len(value) != 1 else str(value[0])
    return repr(shortest(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def shortest(number: float) -> float:
    """The shortest decimal that is stored as this 32-bit float: 0.1 for 0.10000000149."""
    if abs(number) <= _LARGEST_SINGLE:
        for digits in range(1, _SINGLE_DIGITS + 1):
            short = float(f"{number:.{digits}g}")
            if abs(short) <= _LARGEST_SINGLE and _single(short) == number:
                return short
    return number


def _single(number: float) -> float:
    return float(_SINGLE.unpack(_SINGLE.pack(number))[0])


def _fitted(number: float, field: Field) -> float:
    if field.code == "f":
        if _LARGEST_SINGLE < abs(number) < math.inf:
            raise Invalid(f"{number:g} does not fit a 32-bit float", "Use a smaller number.")
        return _single(number)
    span = field.span
    if not span[0] <= number <= span[-1] or number != int(number):
        fix = f"Use a whole number from {span[0]} to {span[-1]}."
        raise Invalid(f"{text_of(number)} cannot be stored there", fix)
    return int(number)


def _padding(text: str, size: int) -> bytes | None:
    if text.lower() in ("", _UNKNOWN_PADDING):
        return None
    try:
        if text.startswith("[") or size == 1:
            data = bytes(int(part) for part in text.strip("[]").split("|"))
        else:
            # A spreadsheet shortens a run of zeros to one.
            data = bytes(size) if text == "0" else bytes.fromhex(text)
    except ValueError:
        data = b""
    if len(data) != size:
        raise expected(f"{size} bytes of padding", text, text_of(bytes(size)))
    return data
