"""Matches on the screen, and what was marked of those on real tatami."""
