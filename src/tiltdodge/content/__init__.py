"""The files that people write: scenarios, hangars and house rules, and the starter data."""
