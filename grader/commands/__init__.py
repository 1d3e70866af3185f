"""The commands of `grade`. They only parse, call and print."""
