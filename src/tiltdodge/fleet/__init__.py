"""Full Thrust with transforming mecha: a game of its own, on the shared dice and events."""
