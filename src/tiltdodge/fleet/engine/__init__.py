"""The rules of Full Thrust: ships, groups, boarding and the turn."""
