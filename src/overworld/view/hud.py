"""What the player carries, and what to do next."""

from overworld.core.errors import OverworldError
from overworld.view import sprites
from overworld.view.dialogue import layout_of, prompt_of, text_size
from overworld.view.figures import item_art
from overworld.view.lettering import GOLD, label, lettered, line_height, panel, wrapped
from overworld.view.painter import Shot
from overworld.view.textures import DOTS
from overworld.view.trinkets import ITEMS
from overworld.world.world import World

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


def paint_hud(shot: Shot) -> None:
    """The goal along the top, and the inventory down the left, clear of the dialogue box."""
    world, canvas = shot.survey.world, shot.canvas
    size = max(text_size(canvas.size) * 5 // 6, 10)
    margin = top = size // 3
    for line in wrapped(goal_of(world) or "", size, canvas.size[0] - 4 * size):
        if line:
            words = label(line, size, GOLD)
            if not world.dialogue:
                canvas.stamp(words, ((canvas.size[0] - words.width) / 2, top))
            top += words.height
    dots = max(round(size / _TEXT_SIZE_PER_ZOOM), 1) * DOTS
    side, top = max(dots, line_height(size)), top + margin
    owned = [(item, count) for item, count in world.inventory.items() if count]
    prompt = prompt_of(world)
    box = layout_of(shot, prompt) if prompt else None
    for item, count in owned[:_MOST_ITEMS]:
        if box and box.top - side < top < box.top + box.height:
            top = box.top + box.height + margin
        icon = sprites.thing(item_art(item), False, dots, sprites.Finish())
        name = "" if item in ITEMS else item[:_LONGEST_NAME]
        text = f"{name} {count}".strip() if count > 1 or item == "money" else name
        words = lettered(text, size)
        width = side + (words.width + margin if text else 0)
        canvas.stamp(panel(width, side), (margin, top))
        canvas.stamp(words, (margin + side, top + (side - words.height) / 2))
        shot.stand(icon, (margin + side / 2, top + (side + icon.height) / 2))
        top += side + margin
