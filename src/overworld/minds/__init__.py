"""Minds: senses, alert states and the leash."""
