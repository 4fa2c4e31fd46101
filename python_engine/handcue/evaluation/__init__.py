"""Scores the engine on labelled recordings. docs/figures.md defines each measure."""
