"""The mathematics. It prints nothing and takes its randomness from a numpy Generator."""
