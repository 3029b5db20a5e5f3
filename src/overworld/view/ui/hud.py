"""The HUD: the current goal, the clock, the inventory and a line of key hints."""

from overworld import World
from overworld.core.errors import OverworldError
from overworld.view.art.items import ITEMS
from overworld.view.art.palette import GOLD
from overworld.view.art.sprites import SpriteStyle, sprite
from overworld.view.art.textures import DOTS
from overworld.view.render.context import RenderContext
from overworld.view.render.entity_sprites import item_art
from overworld.view.render.text import label, line_height, panel, text_image, wrap_text
from overworld.view.ui.dialogue import MIN_TEXT_SIZE, layout_of, prompt_of, text_size

_MOST_ITEMS = 6
_TEXT_SIZE_PER_ZOOM = 9
_LONGEST_NAME = 16


def goal_of(world: World) -> str | None:
    """The last of the player's `props.goals`, each `{ when, text }`, whose condition holds."""
    goals = world.player.props.get("goals")
    try:
        for goal in reversed(goals) if isinstance(goals, list | tuple) else ():
            if isinstance(goal, dict) and "text" in goal and world.holds(goal.get("when", True)):
                return str(goal["text"])
    except OverworldError as error:
        return f"props.goals: {error}"
    return None


def draw_hud(context: RenderContext) -> None:
    """Draw the goal at the top, and the clock and the inventory on the left."""
    world, canvas = context.world, context.canvas
    size = max(text_size(canvas.size) * 5 // 6, MIN_TEXT_SIZE)
    margin = top = size // 3
    for line in wrap_text(goal_of(world) or "", size, canvas.size[0] - 4 * size):
        if line:
            words = label(line, size, GOLD)
            if not world.dialogue:
                canvas.stamp(words, ((canvas.size[0] - words.width) / 2, top))
            top += words.height
    dots = max(round(size / _TEXT_SIZE_PER_ZOOM), 1) * DOTS
    side, top = max(dots, line_height(size)), top + margin
    if clock := world.clock:
        words = label(f"{clock.weekday.title()} {clock.time}", size)
        canvas.stamp(words, (margin, top))
        top += words.height + margin
    owned = [(item, count) for item, count in world.inventory.items() if count]
    prompt = prompt_of(world)
    box = layout_of(context, prompt) if prompt else None
    for item, count in owned[:_MOST_ITEMS]:
        if box and box.top - side < top < box.top + box.height:
            top = box.top + box.height + margin
        icon = sprite(item_art(item), False, dots, SpriteStyle())
        name = "" if item in ITEMS else world.item_name(item)[:_LONGEST_NAME]
        text = f"{name} {count}".strip() if count > 1 or item == "money" else name
        words = text_image(text, size)
        width = side + (words.width + margin if text else 0)
        canvas.stamp(panel(width, side), (margin, top))
        canvas.stamp(words, (margin + side, top + (side - words.height) / 2))
        context.stamp_anchored(icon, (margin + side / 2, top + (side + icon.height) / 2))
        top += side + margin


def draw_key_hints(context: RenderContext, text: str) -> None:
    width, height = context.canvas.size
    size = max(text_size((width, height)) * 3 // 4, MIN_TEXT_SIZE)
    context.stamp_anchored(label(text, size), (width / 2, height - size / 3))
