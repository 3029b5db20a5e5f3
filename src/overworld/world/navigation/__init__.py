"""Routes: searching for them under a budget, and following them."""
