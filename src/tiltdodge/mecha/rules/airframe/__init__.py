"""Failures of old or neglected airframes, on top of any base set."""
