"""A whole level: its kinds merged, its names settled and its references checked."""
