"""The menus in words, and what a tap on them does. `kit.describe` has the terms."""
