"""The mecha game: its engine, rule sets, bots, orders, files, analysis and table."""
