"""What a running game consists of. Nothing here calls a hook or refers to its owner."""
