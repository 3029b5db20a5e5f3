"""Marks that tie a scenario to the names in the specification which it sets apart."""

FAMILIES = ("behavior", "entity type", "modifier", "death", "object", "interaction")


def covers(family, *spec_names):
    """Mark a test as the scenario of these names; test_spec_coverage.py collects the marks."""
    if family not in FAMILIES or not spec_names:
        raise ValueError(f"covers() takes one of {FAMILIES} and at least one name")

    def mark(test):
        test.covers = (*getattr(test, "covers", ()), *((family, name) for name in spec_names))
        return test

    return mark
