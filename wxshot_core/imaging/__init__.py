"""Pictures themselves: writing, opening, shrinking and comparing them."""
