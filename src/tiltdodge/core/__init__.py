"""What the mecha game and the fleet game share: pieces, events, choices, rulebooks, grammar."""
