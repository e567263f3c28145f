"""Serves the built dashboard, and compiles kernels for the person who started it."""
