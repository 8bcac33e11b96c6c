"""What to ask and how to judge it. Pure: time and randomness are arguments."""
