"""The XML into which WitchyBND unpacks a .param."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from overworld.core import limits
from overworld.core.errors import input_error
from overworld.formats.thinkparam.sheets import Hints, Record, table_from
from overworld.formats.thinkparam.table import Table

_AGAIN = "Unpack NpcThinkParam.param with WitchyBND again."


def read_xml(text: str, file: Path, hints: Hints) -> Table:
    if "<!DOCTYPE" in text:
        cause = "the file has a DOCTYPE, which could expand without bound"
        raise input_error(cause, "Remove it.", file=file)
    if text.count("<") - text.count("</") > limits.ELEMENTS:
        cause = f"the file has more elements than the limit of {limits.ELEMENTS:,}"
        raise input_error(cause, "Export a CSV instead.", file=file)
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise input_error(f"this is not valid XML: {error}", _AGAIN, file=file) from None
    defaults = {
        field.get("name", ""): field.get("defaultValue") for field in root.iterfind("fields/field")
    }
    if not defaults or root.find("rows") is None:
        raise input_error("this XML lists no fields and rows", _AGAIN, file=file)
    # Defaults fill every row, so a short file can stand for a vast table.
    if len(defaults) * len(root.findall("rows/row")) > limits.THINK_XML_CELLS:
        cause = f"the table has more cells than the limit of {limits.THINK_XML_CELLS:,}"
        raise input_error(cause, "Export a CSV instead.", file=file)

    def records() -> Iterator[Record]:
        for row in root.iterfind("rows/row"):
            if joined := (row.text or "").strip():
                cells: list[str | None] = [*joined.split(",")]
            else:
                given = row.attrib | {cell.get("name", cell.tag): cell.text or "" for cell in row}
                cells = [given.get(name, default) for name, default in defaults.items()]
            # WitchyBND looks a nameless row up in Paramdex, and does not store what it finds.
            listed = None if hints.is_patch else row.get("paramdexName")
            yield None, [row.get("id"), row.get("name") or listed, *cells]

    return table_from(["ID", "Name", *defaults], records(), file, hints)
