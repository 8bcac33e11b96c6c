"""The built-in chant.

It is made one sound at a time, and no sample depends on a later sound. So poems that open alike
are identical up to the sound that tells them apart, and a learner can pick up no false cue.
"""
