"""The figures of a learner's report, from their first tries. Pure."""
