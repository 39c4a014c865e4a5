"""Compiles the firmware for the chip."""
