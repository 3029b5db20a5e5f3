"""Translates the kernels from Python to C, and builds them. No game imports this.

docs/architecture.md lists the Python that a kernel may use.
"""
