"""Our own rules for characters in a fight. They are part of every set."""
