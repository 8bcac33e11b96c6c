"""Assignments, and what a coach should look at. Pure."""
