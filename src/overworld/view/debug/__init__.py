"""Debug tools: the overlay, and windows that inspect, rewind and reload a level."""
