"""Karuta Trainer. Only `trainer.karuta` is public; every other module is internal."""
