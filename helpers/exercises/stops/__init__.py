"""The STOP questions, in a file for each notebook."""
