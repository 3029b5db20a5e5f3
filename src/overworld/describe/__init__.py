"""The declarations, told to editors and readers: a JSON Schema, Tiled's types and the reference."""
