"""The Macross Frontiers play-by-post rules, where they differ from `classic`."""
