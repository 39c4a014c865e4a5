"""Snap."""
