"""One module for each subject, with its `RULES`. None imports another."""
