"""Commands that build, refresh and check the book. They are not installed with helpers."""
