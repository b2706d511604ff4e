"""What each command does, in a file or folder of its name. `cli` parses and prints."""
