import codecs

import pytest

from overworld.core.errors import OverworldError
from overworld.core.geometry.ground import FLOOR, WALL, WATER
from overworld.formats import movingai
from overworld.world.navigation.router import Mover, Router

from support import real_file

SMALL = "type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT.\n"


def read(tmp_path, content):
    path = tmp_path / "small.map"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return movingai.read(path)


@pytest.mark.parametrize(
    "content",
    [
        SMALL,
        SMALL.rstrip(),
        SMALL.upper(),
        SMALL.lower(),
        SMALL.replace("\n", "\r\n"),
        SMALL.replace("\n", " \n\n\t"),
        SMALL.replace(" ", "\t"),
        SMALL.replace(" ", ": "),
        SMALL.replace("height 2\nwidth 4", "width 4\nheight 2"),
        codecs.BOM_UTF8 + SMALL.encode(),
        SMALL.encode("utf-16"),
    ],
)
def test_letters_become_ground_however_the_file_was_saved(tmp_path, content):
    draft = read(tmp_path, content)
    assert draft.tables == {}
    assert draft.terrain.cells.tolist() == [[FLOOR, FLOOR, FLOOR, WATER], [WALL, WALL, WALL, FLOOR]]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        (SMALL, "", None, "no line that says 'map'"),
        ("height", "hieght", 2, "Did you mean 'height'"),
        ("height 2\n", "", 3, "no height"),
        ("height 2", "width 2", 3, "given twice"),
        ("height 2", "height -2", 2, "not a number of tiles"),
        ("height 2", "height 0", None, "empty"),
        ("height 2", "height 999999999", None, "past the limit"),
        ("height 2", "height 1", 6, "more rows than the height of 1"),
        ("height 2", "height 3", None, "after 2 of its 3 rows"),
        ("octile", "hex", 1, "not 'octile'"),
        ("map\n", "", 4, "does not belong in the header"),
        ("@OT.", "@OT", 6, "3 tiles, but the width is 4"),
        ("@OT.", "@\x1bT.", 6, "column 2 is no kind of ground"),
        ("@OT.", "@O\u017f.", 6, "column 3 is no kind of ground"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, line, message):
    with pytest.raises(OverworldError, match=message) as caught:
        read(tmp_path, SMALL.replace(old, new))
    (problem,) = caught.value.problems
    assert (problem.file, problem.line) == (str(tmp_path / "small.map"), line)
    assert problem.fix


@pytest.mark.parametrize("name", ["den312d", "AR0011SR", "16room_000"])
def test_routes_have_the_published_lengths(name):
    router = Router(movingai.read(real_file(f"movingai/{name}.map")).terrain)
    scenarios = real_file(f"movingai/{name}.map.scen").read_text().strip().splitlines()[1:]
    assert len(scenarios) > 300
    for scenario in scenarios[:: len(scenarios) // 60]:
        x0, y0, x1, y1, length = map(float, scenario.split()[4:])
        start, goal = (x0 + 0.5, y0 + 0.5), (x1 + 0.5, y1 + 0.5)
        route = router.find(start, goal, Mover(0.35, WALL | WATER), smooth=False)
        assert route.length == pytest.approx(length, abs=0.01)
        assert (route.points[0], route.points[-1]) == (start, goal)
