"""The loop and saving. These hold for any level."""

import pygame


def test_the_loop_draws_and_quits(game, monkeypatch):
    overlay = pygame.Event(pygame.KEYDOWN, key=pygame.K_F1)
    frames = iter([[], [overlay], [], [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    game.run()
    assert game.world.frame > 0
    assert game.shows_overlay


def test_a_save_brings_back_the_same_world(game, bot):
    bot.wait(1)
    game.save()
    saved = game.world.state_hash()
    bot.press("restart")
    assert game.world.state_hash() != saved
    game.load()
    assert game.world.state_hash() == saved


def test_a_damaged_save_is_reported_and_changes_nothing(game):
    game.save_file.write_text("not a save")
    before = game.world.state_hash()
    game.load()
    assert game.notice.startswith("Not loaded")
    assert game.world.state_hash() == before
