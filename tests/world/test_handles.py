"""Where a call takes an entity, its handle and its name mean the same."""

import pytest

import overworld as ow


def yard():
    entities = [
        {"name": "ann", "type": "npc", "at": (4.5, 5.5)},
        {"name": "bob", "type": "npc", "at": (8.5, 1.5)},
        {"name": "mat", "type": "pressure_plate", "at": (1.5, 1.5)},
    ]
    return ow.World(
        size=(10, 8), walls=[(6, 0, 1, 8)], player={"at": (1.5, 1.5)}, entities=entities
    )


@pytest.fixture(params=["handle", "name"])
def by(request):
    return lambda entity: entity if request.param == "handle" else entity.name


def test_questions_about_another_entity(by):
    world = yard()
    ann, bob, mat, player = world["ann"], world["bob"], world["mat"], world.player
    assert ann.distance_to(by(player)) == 5
    assert (ann.sees(by(player)), ann.sees(by(bob))) == (True, False)
    assert (mat.overlaps(by(player)), mat.overlaps(by(ann))) == (True, False)
    assert by(ann) in world
    assert world[by(ann)] is ann


def test_an_entity_that_was_removed(by):
    world = yard()
    ann, player = world["ann"], world.player
    world.remove(by(ann))
    assert by(ann) not in world
    assert not player.sees(by(ann))
    assert not world["mat"].overlaps(by(ann))
    with pytest.raises(ow.OverworldError, match="'ann'"):
        player.distance_to(by(ann))
    assert world.revive(by(ann)).pos == (4.5, 5.5)


def test_another_worlds_handle_is_refused():
    world, stranger = yard(), yard()["ann"]
    assert stranger not in world
    for call in (world.player.sees, world["mat"].overlaps, world.revive):
        with pytest.raises(ow.OverworldError, match="another world"):
            call(stranger)


def test_nobody_is_not_seen_and_a_point_is_no_entity():
    player = yard().player
    assert not player.sees(player.standing_on)
    with pytest.raises(ow.OverworldError, match="Give an entity, or its name"):
        player.sees((4.5, 5.5))
