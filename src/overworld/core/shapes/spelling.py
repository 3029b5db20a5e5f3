"""Keys and names match whatever their letter case and separators."""

import re
from functools import lru_cache


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without the letter case and separators that people vary."""
    return re.sub(r"[\s_-]", "", name).lower()
