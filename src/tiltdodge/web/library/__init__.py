"""The GM's documents, of whatever kind or game: keeping them, and the work not yet saved."""
