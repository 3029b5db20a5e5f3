"""What Tiled and LDtk maps share: one model, and its way to walls, entities and joined edges."""
