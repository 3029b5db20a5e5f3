import pytest

import overworld as ow


@pytest.fixture
def two_maps(tmp_path):
    """Loads a town with these entities, as TOML. Beside it is an empty `cave.toml`."""

    def load(entities):
        (tmp_path / "cave.toml").write_text("size = [4, 4]")
        town = f"size = [20, 10]\nplayer = {{ at = [18.5, 8.5] }}\nentity = [{entities}]"
        (tmp_path / "town.toml").write_text(town)
        return ow.load(tmp_path / "town.toml")

    return load
