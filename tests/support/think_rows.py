"""Think params files of our own, built from the published layouts."""

import struct
import zlib

# The specification's table: each field's type and offset, with a value for an ordinary guard.
SPECIFIED = {
    "logicId": ("i", 0x00, -1),
    "battleGoalID": ("i", 0x04, -1),
    "disablePathMove": ("b", 0x08, 0),
    "bMoveOnHearSound": ("B", 0x09, 1),
    "TeamAttackEffectivity": ("B", 0x0A, 25),
    "skipArrivalVisibleCheck": ("B", 0x0B, 0),
    "nearDist": ("f", 0x10, 2),
    "midDist": ("f", 0x14, 4),
    "farDist": ("f", 0x18, 6),
    "outDist": ("f", 0x1C, 8),
    "eye_dist": ("f", 0x20, 20),
    "eye_angX": ("f", 0x24, 120),
    "eye_angY": ("f", 0x28, 120),
    "ear_dist": ("f", 0x2C, 0.1),
    "ear_soundcut_dist": ("f", 0x30, 0),
    "ear_angX": ("B", 0x34, 90),
    "ear_angY": ("B", 0x35, 180),
    "nose_dist": ("f", 0x38, 0),
    "maxBackhomeDist": ("f", 0x3C, 75),
    "backhomeDist": ("f", 0x40, 50),
    "backhomeBattleDist": ("f", 0x44, 0),
    "nonBattleActLife": ("f", 0x48, 5),
    "BattleStartDist": ("f", 0x4C, 10),
    "BackHome_LookTargetTime": ("f", 0x50, 0),
    "BackHome_LookTargetDist": ("f", 0x54, 20),
    "SightTargetForgetTime": ("H", 0x58, 600),
    "SoundTargetForgetTime": ("H", 0x5A, 300),
    "idAttackCannotMove": ("i", 0x5C, -1),
    "BackHomeLife_OnHitEneWal": ("f", 0x60, 0),
    "goalAction_ToCaution": ("B", 0x70, 2),
    "goalID_ToCaution": ("i", 0x74, 0),
    "goalAction_ToFind": ("B", 0x78, 3),
    "goalID_ToFind": ("i", 0x7C, 0),
}
TYPE = b"NPC_THINK_PARAM_ST"


def des_row(**cells):
    row = bytearray(128)
    for name, (code, offset, usual) in SPECIFIED.items():
        struct.pack_into(f">{code}", row, offset, cells.pop(name, usual))
    assert not cells
    return bytes(row)


def des_param(*rows):
    """Each row is (id, name, bytes)."""
    start = 0x30 + 12 * len(rows)
    strings = start + 128 * len(rows)
    listed, names = b"", b""
    for index, (id, name, _) in enumerate(rows):
        listed += struct.pack(">iII", id, start + 128 * index, strings + len(names))
        names += f"{name}\0".encode("cp932")
    header = struct.pack(">IHHHH32s4B", strings, start, 1, 1, len(rows), TYPE, 0xFF, 1, 0, 0)
    return header + listed + b"".join(row[2] for row in rows) + names


def wide_param(*rows):
    """The 64-bit layout of Bloodborne."""
    size, start = len(rows[0][2]), 0x40 + 24 * len(rows)
    strings = start + size * len(rows)
    listed, names = b"", b""
    for index, (id, name, _) in enumerate(rows):
        listed += struct.pack("<i4xQQ", id, start + size * index, strings + len(names))
        names += f"{name}\0".encode("utf-16-le")
    header = struct.pack("<IHHHH32s4BQ8x", strings, 0, 0, 1, len(rows), TYPE, 0, 4, 7, 0, start)
    return header + listed + b"".join(row[2] for row in rows) + names


def bnd4(files):
    names = [f"N:\\param\\{name}\0".encode("utf-16-le") for name in files]
    name_at = 0x40 + 36 * len(files)
    text = b"".join(names)
    text += bytes(-(name_at + len(text)) % 16)
    start, listed, body = name_at + len(text), b"", b""
    for id, (name, data) in enumerate(zip(names, files.values(), strict=True)):
        size = len(data)
        listed += struct.pack("<B3xiQQIiI", 0x40, -1, size, size, start + len(body), id, name_at)
        body += data + bytes(-size % 16)
        name_at += len(name)
    header = struct.pack("<4s8xIQ8xQQBB14x", b"BND4", len(files), 0x40, 36, start, 1, 0x74)
    return header + listed + text + body


def dcx(plain, method=b"DFLT", size=None):
    packed = zlib.compress(plain)
    sizes = struct.pack(">II", len(plain) if size is None else size, len(packed))
    return (b"DCX\0".ljust(0x1C, b"\0") + sizes + b"DCP\0" + method).ljust(0x4C, b"\0") + packed


def sekiro_row(sight=20):
    """A row whose `_perceive` cone is 60 degrees to each side, and whose `_normal` one is 45."""
    row = bytearray(172)
    struct.pack_into("<H4B", row, 0x08, sight, 60, 60, 60, 60)
    struct.pack_into("<H", row, 0x30, sight)
    struct.pack_into("<4B", row, 0x64, 45, 45, 45, 45)
    return bytes(row)


def sekiro_param(*rows):
    """Bloodborne's layout, but with the name of the type after the rows."""
    data = bytearray(wide_param(*rows))
    struct.pack_into("<4xQ20x2B", data, 0x0C, len(data), 0, 0x85)
    return bytes(data) + TYPE + b"\0"
