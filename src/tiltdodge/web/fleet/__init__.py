"""A fleet action on the screen: the map, the order card, the roster and the sheets."""
