"""The how-tos' pictures can be drawn again."""

from pathlib import Path

import pygame
import pytest
from PIL import Image

from contracts.pictures import picture_of
from contracts.test_docs import HOW_TOS, links_in
from support import ROOT


@pytest.mark.parametrize("page", HOW_TOS)
def test_each_how_to_shows_its_picture(page):
    assert f"{Path(page).stem}.png" in links_in(page)


@pytest.mark.parametrize("name", ["trainer", "schedule", "shipping"])
def test_a_world_a_chart_and_a_window_are_drawn(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = picture_of(f"docs/how-to/{name}.md")
    pygame.quit()
    with Image.open(ROOT / f"docs/how-to/{name}.png") as shown:
        assert picture.size == shown.size
    assert picture.getcolors(2) is None, "it is blank"
