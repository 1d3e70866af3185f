"""Runs student code in a confined child that holds no answers, and brings back raw records."""
