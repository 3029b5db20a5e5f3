"""The public methods of `World`, by topic. Each checks its arguments and hands them on."""
