"""Static diagrams of levels and minds. They load neither the runtime nor pygame."""
