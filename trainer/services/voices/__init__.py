"""Voices that people record: making, sharing and hearing them."""
