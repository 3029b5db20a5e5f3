"""Damaged files give clear errors and nothing else. `fuzzing.py` makes the long runs."""

import pytest

from support.fuzzing import MAKERS, try_case

CASES = 120


@pytest.mark.parametrize("reader", MAKERS)
def test_damage_gives_only_clear_errors(reader, tmp_path):
    accepted = [try_case(reader, seed, tmp_path) for seed in range(CASES)]
    # Damage that is always refused would never get past a reader's first lines.
    assert True in accepted
    assert False in accepted
