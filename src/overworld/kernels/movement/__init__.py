"""From orders to new positions: routes, steering, separation and collision."""
