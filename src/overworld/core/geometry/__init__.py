"""Units, trigonometry and terrain."""
