"""A guard in a pygame game that keeps its own loop, pixels and collision.

Walk with the arrow keys. The lines marked `# +` are all that the guard adds.
"""

import pygame

import overworld as ow  # +
from overworld.view import draw_overlay  # +

pygame.init()
screen, clock = pygame.display.set_mode((640, 480)), pygame.time.Clock()
walls = [pygame.Rect(288, 0, 32, 192), pygame.Rect(128, 320, 192, 32)]
hero = pygame.FRect(68, 84, 24, 24)

world = ow.World(size=screen.get_size(), tile_size=32, walls=walls)  # +
mind = {"sight": 200, "hearing": 96, "leash": 280}  # +
guard = world.spawn("guard", type="enemy", at=(464, 272), behavior="wander", mind=mind)  # +

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    dt, keys = min(clock.tick(60) / 1000, 0.1), pygame.key.get_pressed()
    dx, dy = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
    for step in (dx * 160 * dt, 0), (0, dy * 160 * dt):
        if hero.move(step).collidelist(walls) < 0:
            hero = hero.move(step).clamp(screen.get_rect())

    world.player.moved_to(hero.center)  # +
    for event in world.advance(dt):  # +
        if event.kind == "attacked":  # +
            print(f"The {event.entity} hits you.")  # +

    screen.fill("darkolivegreen")
    for wall in walls:
        pygame.draw.rect(screen, "gray60", wall)
    pygame.draw.rect(screen, "skyblue", hero)
    pygame.draw.circle(screen, "firebrick", guard.draw_pos, guard.radius)  # +
    draw_overlay(screen, world)  # + its senses, leash and path, while you tune them
    pygame.display.flip()
