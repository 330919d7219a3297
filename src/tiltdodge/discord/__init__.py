"""The Discord bot. It needs the `discord` extra, and holds no rules."""
