"""Whether a picture shows the last edit, and the wait for one that does: see docs/waiting.md."""
