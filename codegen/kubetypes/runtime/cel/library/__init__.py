"""The functions that a rule may call. A file is loaded by the first call into it."""
