"""Reading, checking and writing users' TOML files, for any game."""
