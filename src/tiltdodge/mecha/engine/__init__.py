"""The mecha engine: units, turn order and the attack pipeline. It knows no rule set by name."""
