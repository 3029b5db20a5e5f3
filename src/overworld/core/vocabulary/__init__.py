"""The plain data that the layers exchange: orders, events, conditions and states."""
