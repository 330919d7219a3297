"""The battlefield: our own rules for a fight on a map."""
