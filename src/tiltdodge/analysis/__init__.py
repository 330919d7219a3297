"""Questions about a fight that are answered by playing it many times."""
