"""Tiles, fonts, art packs and the painter. It knows no game and no menu."""
