"""A map made in Tiled, with a patrol, a villager and a gate, drawn by pygame.

Walk with the arrow keys, and talk with Space. orchard.tmx says where things are, and orchard.toml
what they are. To see edits as you save them, run `overworld play orchard.toml`.
"""

from pathlib import Path

import pygame

import overworld as ow
from overworld.formats import tiled

HERE = Path(__file__).parent
TILE = 32


def painted(path: Path) -> pygame.Surface:
    """The tile layers of a map with one tileset and no flipped tiles."""
    drawn = tiled.parse(path)
    tileset, (width, height) = drawn.tilesets[0], drawn.tile_size
    assert tileset.image is not None
    sheet = pygame.image.load(tileset.image.path)
    picture = pygame.Surface((drawn.size[0] * width, drawn.size[1] * height))
    for layer in drawn.tile_layers:
        for y, x in zip(*layer.gids.nonzero(), strict=True):
            row, column = divmod(int(layer.gids[y, x]) - tileset.first_gid, tileset.columns)
            tile = (column * width, row * height, width, height)
            picture.blit(sheet, (x * width, y * height), tile)
    return pygame.transform.scale_by(picture, TILE / width)


pygame.init()
ground = painted(HERE / "orchard.tmx")
screen, clock = pygame.display.set_mode(ground.get_size()), pygame.time.Clock()
font = pygame.font.Font(size=24)
world = ow.load(HERE / "orchard.toml", tile_size=TILE)  # the files are in tiles, the game in pixels

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    keys = pygame.key.get_pressed()
    move = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
    for event in world.advance(clock.tick(60) / 1000, move, interact=keys[pygame.K_SPACE]):
        if event.kind == "attacked":
            world.respawn()

    screen.blit(ground)
    for entity in world.in_view(screen.get_rect()):  # from back to front
        color = entity.props["color"]
        if entity.type != "door":
            pygame.draw.circle(screen, color, entity.draw_pos, entity.radius)
        elif not entity.on:
            pygame.draw.rect(screen, color, entity.rect)
    if line := world.dialogue:
        screen.blit(font.render(f" {line.speaker}: {line.text} ", True, "white", "black"), (8, 8))
    pygame.display.flip()
