"""The camera."""

from overworld.view.render.camera import Camera


def test_the_camera_stops_at_the_maps_edge():
    camera = Camera.following((1, 99), (0, 0, 100, 100), (320, 160), 16)
    assert (camera.tile((0, 0)), camera.tile((320, 160))) == ((0, 90), (20, 100))
