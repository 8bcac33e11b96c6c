"""What passes between a coach and learners: assignments, results, comments and pairings."""
