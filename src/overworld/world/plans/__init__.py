"""Running plans, and settling who gives an entity its orders."""
