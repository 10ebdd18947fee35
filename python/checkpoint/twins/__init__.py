"""Help for writing a twin of your own in Python."""
