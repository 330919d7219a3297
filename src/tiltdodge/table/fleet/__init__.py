"""The fleet game at the table: the wording of its orders, its stored state and its views."""
