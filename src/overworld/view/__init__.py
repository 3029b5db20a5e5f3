"""Pictures and the window. One painter draws a world on any canvas."""
