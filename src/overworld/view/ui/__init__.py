"""What a player sees and touches: the window, controls, HUD and dialogue box."""
