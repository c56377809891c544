"""The elements of the top page: reading, finding and naming them, and where a finger lands."""
