"""Shots on disk, and what keeps them out of git and the upload."""
