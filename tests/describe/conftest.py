"""Fixtures for the tests in this folder."""

import pytest

from support.describe_levels import KEEP, level_of


@pytest.fixture(scope="module")
def keep(tmp_path_factory):
    return level_of(tmp_path_factory.mktemp("keep"), KEEP)
