"""Draws a world on a canvas, one layer after another."""
