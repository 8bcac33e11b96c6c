"""A club of simulated learners, whose history goes through the same services as a real one's."""
