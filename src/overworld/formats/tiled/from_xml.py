"""Tiled's XML files (.tmx, .tsx, .tx) as nodes, rearranged to match the JSON format."""

from pathlib import Path
from xml.parsers import expat

from overworld.core import limits
from overworld.core.errors import input_error, quoted
from overworld.formats.tilemap.node import DEEPEST, SAVE_AGAIN, Node, too_deep, too_many

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "frame": "frames"}
_TABLES = ("tileoffset", "grid", "text")
_IMAGE_KEYS = {
    "source": "image",
    "width": "imagewidth",
    "height": "imageheight",
    "trans": "transparentcolor",
}


def parse_xml(text: str, file: Path) -> Node:
    body = text.lstrip()
    skipped_lines = text.count("\n", 0, len(text) - len(body))
    parser = expat.ParserCreate()
    parser.buffer_text = True
    document = Node((), file, 1)
    stack: list[tuple[str, Node, list[str]]] = [("", document, [])]
    count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        count += 1 + attributes.get("points", "").count(",")
        line = parser.CurrentLineNumber + skipped_lines
        if len(stack) > DEEPEST:
            raise too_deep(file, line)
        if count > limits.ELEMENTS:
            raise too_many(file, line)
        stack.append((tag, Node(attributes, file, line), []))

    def end(tag: str) -> None:
        _, node, pieces = stack.pop()
        parent_tag, parent, _ = stack[-1]
        if parent is document:
            node["type"] = tag
            document["root"] = node
        else:
            _attach(tag, node, "".join(pieces), parent_tag, parent)

    def doctype(name: str, system_id: str | None, public_id: str | None, has_subset: int) -> None:
        # Older Tiled named a DTD, which expat never fetches. Only a subset can declare entities.
        if not has_subset:
            return
        cause = "the file's DOCTYPE has declarations, which could expand without bound"
        line = parser.CurrentLineNumber + skipped_lines
        raise input_error(cause, "Remove it: Tiled needs none.", file=file, line=line)

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda piece: stack[-1][2].append(piece)
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        cause = f"this is not valid XML: {expat.ErrorString(error.code)}"
        raise input_error(cause, SAVE_AGAIN, file=file, line=error.lineno + skipped_lines) from None
    return document.child("root")


def _attach(tag: str, node: Node, text: str, parent_tag: str, parent: Node) -> None:
    """Put a finished element where the JSON format has it. Unknown ones are dropped."""
    if parent_tag == "template" or tag in _TABLES or (parent_tag, tag) == ("tile", "objectgroup"):
        parent[tag] = node
    elif tag in _LAYER_TYPES:
        node["type"] = _LAYER_TYPES[tag]
        _append(parent, "layers", node)
    elif tag in _LISTS:
        _append(parent, _LISTS[tag], node)
    elif tag in ("property", "item"):
        if node.get("type") == "class":
            node["members"] = node.children("properties")
        elif node.get("type") == "list":
            node["value"] = node.children("item")
        else:
            node.setdefault("value", text)
        _append(parent, tag, node)
    elif tag == "properties":
        for item in node.children("property"):
            _append(parent, tag, item)
    elif tag in ("data", "chunk"):
        tiles = [tile.integer("gid", bits=32) for tile in node.children("tiles")]
        node["data"] = tiles or text
        if tag == "chunk":
            _append(parent, "chunks", node)
        else:
            parent.update({key: node.get(key) for key in ("data", "chunks", "compression")})
            parent["encoding"] = node.get("encoding")
    elif tag in ("polygon", "polyline"):
        parent[tag] = [_point(pair, node) for pair in node.text("points").split()]
    elif tag in ("ellipse", "capsule", "point"):
        parent[tag] = True
    elif tag == "image":
        parent.update({key: node[name] for name, key in _IMAGE_KEYS.items() if name in node})
    elif tag == "animation":
        parent[tag] = node.children("frames")


def _append(parent: Node, key: str, node: Node) -> None:
    items = parent.setdefault(key, [])
    if not isinstance(items, list):
        raise parent.input_error(f"{key} cannot be an attribute")
    items.append(node)


def _point(pair: str, owner: Node) -> Node:
    numbers = pair.split(",")
    if len(numbers) != 2:
        raise owner.input_error(f"expected a point such as 8,4.5, not {quoted(pair)}", key="points")
    return Node(zip("xy", numbers, strict=True), owner.file, owner.line)
