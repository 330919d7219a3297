"""The fleet game at the table: its stored state, its views and overrides."""
