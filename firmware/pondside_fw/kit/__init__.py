"""What a game's screens are built from."""
