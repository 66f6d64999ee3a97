"""The generators of practice problems, in a file for each chapter. All are hypothetical."""
