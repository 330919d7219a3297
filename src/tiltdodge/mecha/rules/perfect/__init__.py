"""The Robotech Perfect Collection, where it differs from `classic`."""
