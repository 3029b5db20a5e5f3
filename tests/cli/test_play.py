"""`overworld play`, with no one at the keys."""

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import overworld as ow
from overworld.cli import app

from support import real_file
from support.play_levels import keep


@pytest.mark.filterwarnings("ignore::overworld.OverworldWarning")
@pytest.mark.parametrize(
    "arguments",
    [
        "tiled/tiled/orthogonal-outside.tmx",
        "movingai/den312d.map",
        "think/NpcThinkParam.param --row 120000 --inspect guard",
    ],
)
def test_play_takes_a_screenshot_of_any_level(tmp_path, arguments):
    name, *options = arguments.split()
    options += ["--frames", "5", "--screenshot", str(tmp_path / "shot.png")]
    result = CliRunner().invoke(app, ["play", str(real_file(name)), *options])
    assert result.exit_code == 0
    with Image.open(tmp_path / "shot.png") as shot:
        assert np.asarray(shot.convert("L"))[:, : shot.width // 2].std() > 10


def test_play_without_a_display_says_what_to_do(tmp_path):
    with pytest.raises(ow.OverworldError, match="--screenshot"):
        CliRunner().invoke(app, ["play", str(keep(tmp_path))], catch_exceptions=False)
