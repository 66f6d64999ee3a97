"""Deal each student a sheet of fresh problems, and mark what they hand in."""
