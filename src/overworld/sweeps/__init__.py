"""Many runs of one level, over seeds and settings, and what became of the player in each."""
