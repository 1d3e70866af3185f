"""Traces: the canonical one, and the check of one made elsewhere."""
