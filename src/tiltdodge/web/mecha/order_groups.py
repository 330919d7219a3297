"""Where the buttons of the rarer orders are kept. Any other order is always in sight."""

GROUPS = {
    "special": ("critical", "combine", "wildfire", "body", "grab", "demolish"),
    "maneuver": (
        *("move", "open", "climb", "dive", "engage", "disengage", "shadow", "stop", "spin"),
        *("evade", "jettison"),
    ),
    "leave": ("withdraw", "surrender", "eject", "dismount"),
    "GM": ("fall", "detonate", "shelter", "stress", "fault", "takeoff", "land", "notice"),
}
"""By the first word of each order."""
