"""One folder for each game. Only the registry loads them."""
