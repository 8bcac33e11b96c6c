"""Voices, and the clips that they make, with the time of every sound."""
