"""What to generate: settings from `kubetypes.toml` and from the command line."""
