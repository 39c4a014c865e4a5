"""The figures of the manual. Each module is one `make` target."""
