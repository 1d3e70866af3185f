"""Checks a run against the rules: its passes, its tables and its answer."""
