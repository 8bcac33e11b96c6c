"""Who is in a club: starting one, joining, groups, rosters and shared tablets."""
