"""Advice that needs the database."""
