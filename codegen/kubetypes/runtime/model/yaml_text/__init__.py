"""YAML as kubectl reads it. Only this needs PyYAML."""
