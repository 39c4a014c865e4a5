"""Builds the ready downloads: what `make release` runs."""
