"""The pages between games, and the shell that turns them."""
