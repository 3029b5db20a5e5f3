"""Declaring types: definitions, their fields, and the registries that name them."""
