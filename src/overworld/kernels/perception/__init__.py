"""Sight, smell, hearing, and the choice of a target."""
