"""Loads and calls student code. It holds no answers and makes no system call.

Whoever runs a job supplies the process, the clock and the limits.
"""
