"""`python -m overworld` is the `overworld` command."""

from overworld.cli import main

if __name__ == "__main__":
    main()
