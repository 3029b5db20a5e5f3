"""Writes the commands' diagrams."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from overworld.core.files import write_atomically

if TYPE_CHECKING:
    from overworld.view.diagrams.page import Diagram

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def save(diagram: "Diagram", path: Path) -> None:
    data = io.BytesIO()
    diagram.picture.save(data, FORMATS[path.suffix.lower()], quality=92)
    write_atomically(path, data.getvalue())
