"""Input past a limit is refused by name. Run as a script, this measures how quickly."""

import base64
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import pytest

from overworld.checks import check
from overworld.core import limits

from support import ROOT
from support.entitydata_lines import line

MAP = (
    '<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="8" tileheight="8">{1}</map>'
)
THINK = "<param><fields>{}</fields><rows>{}</rows></param>"
PAST_ELEMENTS = limits.ELEMENTS + 1
ROOM = limits.FILE_BYTES - 4096


def packed_zeros(count):
    packer = zlib.compressobj(1)
    return b"".join(packer.compress(bytes(1 << 20)) for _ in range(count >> 20)) + packer.flush()


def large_layers(count):
    data = base64.b64encode(packed_zeros(4 * limits.MAP_CELLS)).decode()
    layer = f'<layer width="4096" height="4096"><data encoding="base64" compression="zlib">{data}'
    return MAP.format(4096, f"{layer}</data></layer>" * count)


def archive(size):
    sizes = struct.pack(">4s20x4sII4s4s", b"DCX", b"DCS", size, 8, b"DCP", b"DFLT")
    return sizes.ljust(76, b"\0") + zlib.compress(b"")


def think_xml(fields, rows):
    named = "".join(f'<field name="f{n}" defaultValue="1"/>' for n in range(fields))
    return THINK.format(named, '<row id="1"/>' * rows)


def chained_kinds(count):
    kinds = "".join(f'kinds.k{n}.kind = "k{n + 1}"\n' for n in range(count))
    return f'entity = [{{ kind = "k0", at = [1, 1] }}]\n{kinds}kinds.k{count}.type = "npc"'


TOO_MUCH = {
    "bytes.toml": lambda: " " * (limits.FILE_BYTES + 1),
    "lines.toml": lambda: "map = '''" + "\n" * (limits.LINES + 1) + "'''",
    "entities.toml": lambda: "[[entity]]\n" * (limits.ENTITIES + 1),
    "inline.toml": lambda: f"entity = [{'{},' * PAST_ELEMENTS}]",
    "size.toml": lambda: "size = [4097, 4096]",
    "drawn.toml": lambda: 'map = """\n' + ("." * 4097 + "\n") * 4096 + '"""',
    "areas.toml": lambda: f"size = 4096\nwalls = [{'[0, 0, 4096, 4096],' * 65}]",
    "lists.toml": lambda: "a = " + "[" * 100_000 + "]" * 100_000,
    "keys.toml": lambda: "a." * 100_000 + "a = 1",
    "kinds.toml": lambda: chained_kinds(limits.NESTING + 1),
    "mistakes.toml": lambda: "".join(f"key{n} = 1\n" for n in range(20_000)),
    "objects.tmx": lambda: MAP.format(
        1, f"<objectgroup>{'<object/>' * PAST_ELEMENTS}</objectgroup>"
    ),
    "points.tmx": lambda: MAP.format(1, f'<polygon points="{"0,0 " * PAST_ELEMENTS}"/>'),
    "groups.tmx": lambda: MAP.format(1, "<group>" * 100_000 + "</group>" * 100_000),
    "size.tmx": lambda: MAP.format(100_000, ""),
    "unpacked.tmx": lambda: large_layers(5),
    "objects.tmj": lambda: f'{{"layers": [{"{}," * PAST_ELEMENTS}0]}}',
    "lists.tmj": lambda: '{"layers": ' + "[" * 100_000 + "]" * 100_000 + "}",
    "size.map": lambda: "type octile\nheight 99999\nwidth 99999\nmap\n",
    "lines.bytes": lambda: f"{line()}\n" * (limits.ENTITY_DATA_LINES + 1),
    "blanks.bytes": lambda: "\n" * ROOM,
    "fields.bytes": lambda: line() + "}" * ROOM,
    "rows.csv": lambda: "ID,eye_dist\n" + "1,2\n" * (limits.THINK_ROWS + 1),
    "columns.csv": lambda: "ID" + "," * ROOM,
    "cells.csv": lambda: "ID,eye_dist\n1" + ",ab" * (ROOM // 3),
    "rows.xml": lambda: think_xml(1, limits.THINK_ROWS + 1),
    "cells.xml": lambda: think_xml(900, 60_000),
    "elements.xml": lambda: THINK.format("", "<a/>" * (ROOM // 4)),
    "unpacked.dcx": lambda: archive(limits.UNPACKED_BYTES + 1),
}


def written(name, folder):
    content = TOO_MUCH[name]()
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_with_its_limit(name, tmp_path):
    path = written(name, tmp_path)
    findings = check([path]).findings
    path.unlink()
    assert any(severity == "error" and "limit" in problem.cause for severity, problem in findings)


def test_what_is_at_a_limit_is_read(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text(chained_kinds(limits.NESTING - 1))
    assert check([path]).findings == []


def test_the_manual_states_each_limit():
    manual = (ROOT / "docs" / "checking.md").read_text("utf-8")
    for name, value in vars(limits).items():
        if name.isupper():
            stated = f"{value >> 20} MiB" if name.endswith("BYTES") else f"{value:,.12g}"
            assert stated in manual, name


def measure():
    """Prints the CPU time of each refusal, in a process with 1 GB of address space."""
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or TOO_MUCH:
            path = written(name, Path(folder))
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = [sys.executable, "-m", "overworld", "check", path]
            done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
            spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            said = (done.stderr.splitlines()[-1:] or done.stdout.splitlines())[0]
            print(f"{spent:5.2f} s  {name:14} {said.replace(str(path), '')[:100]}", flush=True)
            path.unlink()


if __name__ == "__main__":
    measure()
