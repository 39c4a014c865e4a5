"""Big Fish."""
