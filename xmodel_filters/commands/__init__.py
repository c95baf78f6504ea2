"""One module for each command: its options and one call. Logic is imported only on a run."""
