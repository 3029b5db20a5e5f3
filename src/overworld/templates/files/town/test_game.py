"""The bot lives in the town."""


def test_apples_buy_bread_and_bread_wins_gran_over(game, bot):
    bot.use("west_tree")
    bot.use("west_tree")
    bot.walk_to("bakery_door")
    assert game.world.map_name == "bakery.toml"
    assert "dog" in game.world

    bot.walk_to((5.5, 3.5))
    bot.press(move=(0, -1))
    bot.press("use")
    bot.read("Sell", "Apple (2)", "Apple (2)", "Bread (2)", "Bread (2)", "Leave")
    assert dict(game.world.inventory) == {"bread": 2}

    bot.walk_to("way_out")
    assert bot.use("gran") == ["Bread, for me? That makes 1. Thank you!"]
    bot.use("gran")
    assert game.ending == "Gran is your friend."


def test_bram_has_lunch_at_the_bakery(game):
    game.world.clock.skip_to("13:30")
    assert game.world.where("bram").map == "bakery.toml"


def test_sleeping_saves_and_starts_the_next_day(game, bot):
    bot.use("bed", "Yes")
    assert (game.world.clock.day, game.world.clock.hour) == (2, 8)
    assert game.save_file.exists()
