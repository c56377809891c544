"""The mini-program on disk: where it is, its routes and its edits."""
