"""Calls on the running app, each followed by its picture."""
