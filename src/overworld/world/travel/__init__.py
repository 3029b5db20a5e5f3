"""Journeys across maps that are not running. Nothing here changes the game's state."""
