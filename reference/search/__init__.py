"""The one search engine, and the parts that it is given."""
