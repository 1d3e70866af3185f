"""Generates an assignment's cases, and proves them."""
