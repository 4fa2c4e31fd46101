"""Gestures straight from pictures. Needs the `camera` extra; only `handcue.video.training` imports torch."""
