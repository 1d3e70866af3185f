"""Finds a student's work among the files that they sent."""
