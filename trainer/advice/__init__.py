"""A model of one player, and what playing it out says that they should fix. Pure."""
