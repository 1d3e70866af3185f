"""Built-in assignments and their problem files: data only."""
