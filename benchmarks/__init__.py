"""Side-by-side timings of helpers and its peers. Run them with `make bench`."""
