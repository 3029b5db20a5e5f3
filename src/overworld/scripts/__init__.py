"""The steps that scripts are written in. Importing this registers them."""

from overworld.scripts import flow, speech

__all__ = ["flow", "speech"]
