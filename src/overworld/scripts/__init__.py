"""The steps that scripts are written in, and the interactions. Importing this registers them."""

from overworld.scripts import belongings, changes, flow, interactions, speech, staging

__all__ = ["belongings", "changes", "flow", "interactions", "speech", "staging"]
