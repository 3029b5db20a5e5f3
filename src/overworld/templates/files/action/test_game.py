"""The bot fights its way through the dungeon."""

from kit.view import TILE


def fight(game, bot, name):
    """Go for a monster until it is dead, and swing at any that come near."""
    world = game.world
    for _ in range(3600):
        if game.ending or name not in world:
            return
        near = [it for it in world.nearby(world.player.pos, TILE) if it.type == "enemy"]
        foe = min(near, key=world.player.distance_to, default=world[name])
        bot.step_toward(foe.pos, *["act"] if near else [])


def test_the_chiefs_key_leads_to_the_ogre_who_can_be_beaten(game, bot):
    fight(game, bot, "chief")
    bot.wait(1)
    if "chief drop" in game.world:
        bot.walk_to("chief drop", within=0.5)
    assert game.world.inventory["key"] == 1

    bot.use("gate")
    bot.walk_to((24.5, 7.5))
    assert bot.read() == ["Who wakes me? Bats, to me!"]
    assert sum(it.name.startswith("bat") for it in game.world.entities) == 6
    fight(game, bot, "ogre")
    game.draw()
    assert game.ending == "The ogre is beaten!"


def test_one_who_does_not_fight_back_falls(game, bot):
    bot.walk_to((17.5, 6.5), within=2)
    bot.wait(60, until=lambda: game.ending)
    assert game.ending == "You fell."


def test_a_heart_heals(game, bot):
    world = game.world
    world.player.health = 1
    world.spawn(type="item", gives="heart", at=world.player.pos)
    bot.wait(0.5)
    assert world.player.health == 3
