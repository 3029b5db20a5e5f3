"""Who gets to decide, what they sense, and who may attack."""
