"""Tells whether an author has edited a level since a game was saved in it."""
