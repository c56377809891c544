"""The picture, the rectangle on it, and the ways to change them. Nothing here draws."""
