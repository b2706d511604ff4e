"""What the suites share: running the command, small CRDs, and a real API server."""
