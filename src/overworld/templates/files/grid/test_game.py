"""The bot walks the route."""

WINNING = ["Attack", "Attack", "Guard", "Attack", "Attack", "Guard", "Attack"]


def walk(bot, x, y, tiles):
    for _ in range(tiles):
        bot.press(move=(x, y))  # A tap is one whole step.
        bot.wait(0.3)


def meet_the_trainer(game, bot):
    walk(bot, 1, 0, 7)
    bot.wait(5, until=lambda: game.box.line)
    assert bot.read() == ["Our eyes met. Go, Fox!"]
    assert game.world.battle.enemies == ("fox",)


def test_the_badge_can_be_won(game, bot):
    meet_the_trainer(game, bot)
    bot.read(*WINNING)
    assert game.world.flags["lass_beaten"]
    assert game.world.player.health == 12 - 4 * 2

    walk(bot, 1, 0, 7)
    walk(bot, 0, 1, 3)
    bot.press(move=(1, 0))
    bot.press("act")
    bot.wait(2)
    assert game.world["hut_door"].on

    walk(bot, 0, -1, 3)
    walk(bot, 1, 0, 2)
    walk(bot, 0, -1, 5)
    assert game.ending == "The badge is yours!"


def test_never_guarding_loses(game, bot):
    meet_the_trainer(game, bot)
    bot.read(*["Attack"] * 4)
    assert game.ending == "You fainted."


def test_a_battle_can_be_saved_halfway(game, bot):
    meet_the_trainer(game, bot)
    bot.read(*WINNING[:2])
    for action in ("save", "restart", "load"):
        bot.press(action)
    bot.read(*WINNING[2:])
    assert game.world.flags["lass_beaten"]


def test_a_beaten_slime_is_gone(game, bot):
    bot.wait(1)
    game.world.touch("slime")
    bot.wait(0.1)
    bot.read(*["Attack"] * 3)
    bot.wait(2)
    assert "slime" not in game.world


def test_a_stuck_rock_can_be_put_back(game, bot):
    rock = game.world["rock"]
    start, rock.pos = rock.pos, game.world["badge"].pos
    game.world.interact("lever")
    bot.wait(0.1)
    bot.read("Yes")
    assert rock.pos == start
