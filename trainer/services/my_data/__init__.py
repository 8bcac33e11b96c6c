"""A learner's own data: exporting it, importing it and deleting the account."""
