"""Sharing work among the cores, with threads or with worker processes."""
