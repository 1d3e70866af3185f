"""All that decides what a student is told: mistakes, plain facts, the example and the line."""
