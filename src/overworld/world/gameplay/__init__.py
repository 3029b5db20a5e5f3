"""The rules that join the other systems into a game."""
