"""Waits out the compile between an edit and the picture that shows it."""
