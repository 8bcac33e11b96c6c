"""Making decks: importing, editing, sharing and exporting."""
