"""A request for a picture, and the one pipeline that every front end sends it through."""
