"""The New Combat Rules for Robotech and Macross, where they differ from `classic`."""
