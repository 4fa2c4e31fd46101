"""Gestures taught from a few takes. docs/teaching.md explains the method."""
