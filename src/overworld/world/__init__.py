"""The running world: the frame, the plan executor, maps and saves."""
