"""Small programs to copy from. `python -m overworld.examples` lists them."""
