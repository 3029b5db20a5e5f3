"""Puts a line into words: translated first, and then filled in."""

import re
from collections.abc import Callable, Iterable, Mapping

from overworld.core.errors import input_error, quoted
from overworld.core.shapes import Scalar
from overworld.core.vocabulary.events import Event, Said
from overworld.world.state.game import Game
from overworld.world.state.scripts import Dialogue, Line, PendingLine

Translate = Callable[[str], str]
_BLANK = re.compile(r"\{([^{}]+)\}")
_DIGITS = 6


def vars_in(texts: Iterable[str], game: Game) -> dict[str, Scalar]:
    """The variables that some texts name, as they are now."""
    known = game.variables.vars
    return {name: known[name] for text in texts for name in _BLANK.findall(text) if name in known}


def item_name(game: Game, item: str, origin: str) -> str:
    """Untranslated. The map that speaks has the first word, and then the game's first map."""
    levels = game.atlas.level(origin), game.map.level, game.atlas.first
    return next((names[item] for it in levels if item in (names := it.settings.item_names)), item)


def translated(text: str, translate: Translate) -> str:
    # For the empty text, gettext gives its catalog's header.
    result = translate(text) if text else text
    if not isinstance(result, str):
        cause = f"world.translate made {quoted(result)} of {quoted(text)}"
        raise input_error(cause, "Have it return text, and the same text if it has no other.")
    return result


def worded(line: Line, game: Game, translate: Translate) -> Dialogue:
    texts = [line.text, *line.choices]
    for index, text in enumerate(() if line.is_verbatim else texts):
        texts[index] = text = translated(text, translate)
        if "{" in text:
            own = line.fills[index] if index < len(line.fills) else {}
            names = {key: translated(it, translate) for key, it in own.items() if type(it) is str}
            # A translation may name a variable that the original does not.
            texts[index] = _filled(text, {**game.variables.vars, **line.vars, **own, **names})
    return Dialogue(line.speaker, texts[0], tuple(texts[1:]), line.props, line.tags)


def delivered(event: Event, game: Game, translate: Translate) -> Event:
    """An event as a step returns it."""
    if type(event) is not PendingLine:
        return event
    shown = worded(event.line, game, translate)
    return Said(event.entity, event.frame, shown.text, shown.choices, shown.props, shown.tags)


def value_text(value: Scalar) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:z.{_DIGITS}f}".rstrip("0").rstrip(".") if type(value) is float else str(value)


def _filled(text: str, values: Mapping[str, Scalar]) -> str:
    """Other braces are the author's own, and stay."""
    return _BLANK.sub(lambda it: value_text(values[it[1]]) if it[1] in values else it[0], text)
