"""The loop, keys, drawing and dialogue box. It is your code now: change any of it."""
