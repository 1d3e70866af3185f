"""The answers: rules, one search engine, the checker and the known mistakes. No I/O."""
