"""Three thousand bats in pygame, spawned in one call and drawn from arrays.

Walk with the arrow keys. Bats flee when you come near.
"""

import numpy as np
import pygame

import overworld as ow

pygame.init()
screen, clock = pygame.display.set_mode((960, 640)), pygame.time.Clock()
pictures = {moving: pygame.Surface((4, 4)) for moving in (False, True)}
pictures[False].fill("slateblue")
pictures[True].fill("lavender")

world = ow.World(size=screen.get_size(), tile_size=8, player={"speed": 160})
roosts = np.random.default_rng(1).uniform((8, 8), (952, 632), (3000, 2))
world.spawn_many("bat", roosts, type="npc", behavior="wander", near="flee", near_range=48)

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    keys = pygame.key.get_pressed()
    move = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
    world.advance(clock.tick(60) / 1000, move)

    view = world.arrays()  # the player is first
    corners, moving = (view.draw_pos[1:] - 2).tolist(), view.moving[1:].tolist()
    screen.fill("midnightblue")
    screen.fblits(list(zip(map(pictures.__getitem__, moving), corners, strict=True)))
    pygame.draw.circle(screen, "gold", view.draw_pos[0].tolist(), 5)
    pygame.display.flip()
