"""Keys and names match whatever their letter case and separators."""

import re
from functools import lru_cache


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Normalize a name: lower case, with no spaces, underscores or hyphens."""
    return re.sub(r"[\s_-]", "", name).lower()
