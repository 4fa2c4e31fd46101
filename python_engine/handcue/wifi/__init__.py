"""Reaching the engine from another machine: always through TLS, with a pinned certificate and a token."""
