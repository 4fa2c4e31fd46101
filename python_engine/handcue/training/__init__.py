"""Training and export. Needs the `train` extra; serving never imports this package."""
