"""The mecha game at the table: its stored state, its questions, its views and overrides."""
