"""Memory and pace: when a card is due, and how fast it is taken. Pure."""
