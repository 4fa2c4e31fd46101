"""Hands from camera pictures. Needs the `camera` extra."""
