"""Filters that give a second model family a blind look, and count only what they can prove."""
