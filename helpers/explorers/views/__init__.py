"""The explorers, in a file for each notebook."""
