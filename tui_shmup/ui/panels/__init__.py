"""Text beside and over the field."""
