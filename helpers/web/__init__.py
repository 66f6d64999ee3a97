"""Markup, styles and scripts, each kept once."""
