"""The loops of analysis that run for each leaf or each fight, and so are compiled."""
