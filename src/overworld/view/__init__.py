"""Pictures and the window."""
