"""Export banks of variants, by skill, for Moodle and for Canvas."""
