"""The computation that scikit-learn lacks. Nothing here draws, formats or loads data."""
