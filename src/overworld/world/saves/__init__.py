"""Saves: what they hold, taking a game down, and building one up again."""
