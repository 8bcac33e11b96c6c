"""The kinds of run that are games rather than drills. They have no plan, and rate no memory."""

MATCH = "match"
TATAMI = "tatami"
"""A match with real cards, marked afterwards."""

GAMES = (MATCH, TATAMI)
