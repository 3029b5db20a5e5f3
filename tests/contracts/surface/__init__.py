"""Records the public surface of the installed overworld, by public names only.

released.json is the record of the first release. It is frozen: when a test says that something in
it is lost, put that thing back. It was written with that release installed, from tests/:

    python -m contracts.surface > contracts/surface/released.json
"""
