"""The bot goes thieving."""


def test_the_ruby_can_be_stolen_by_keeping_to_the_dark(game, bot):
    for stop in [(6.5, 12.5), (7, 8), (17, 8), (17, 12.5), "ruby"]:
        bot.walk_to(stop, within=0.4)
    assert game.world.inventory["ruby"] == 1
    for stop in [(20.5, 12.5), (17, 12.5), (17, 8), (7, 8), "way_out"]:
        bot.walk_to(stop)
    assert game.ending == "You got away with it."


def test_standing_in_the_lamplight_gets_you_caught(game, bot):
    bot.walk_to((12, 3.5), within=1)
    bot.wait(20, until=lambda: game.ending)
    game.draw()
    assert game.ending == "Caught!"


def test_a_pebble_draws_a_guard(game, bot):
    bot.walk_to((6.5, 12.5))
    bot.press("act", move=(1, 0))
    bot.wait(0.3)
    game.draw()
    assert game.world.inventory["pebble"] == 2
    assert game.world["porter"].alert == "caution"
