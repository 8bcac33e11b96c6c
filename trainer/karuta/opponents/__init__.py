"""Computer players: what they hear, how fast they move, and what they choose."""
