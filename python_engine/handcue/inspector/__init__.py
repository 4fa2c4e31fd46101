"""A page on loopback that shows what a running engine sees. docs/inspector.md describes it."""
