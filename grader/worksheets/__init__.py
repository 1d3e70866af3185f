"""Pen-and-paper exercises: a graph for each student, their sheets, and the marking."""
