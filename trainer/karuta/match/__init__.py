"""A match: its positions, the referee, and the record that replays it."""
