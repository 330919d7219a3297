"""A character out of their machine."""

from tiltdodge.mecha.engine.specs import MechaSpec, PersonSpec, PilotSpec

ON_FOOT = "on foot"
"""The model of a unit that is a character with no machine."""

# Stand-ins for what a sheet leaves out: an average roll, and a starter soldier's pace.
USUAL_HIT_POINTS = 15
_USUAL_SPEED = 20
# Spd is the yards run in three seconds.
_KMH_PER_SPD = 1.1


def body_of(character: PilotSpec) -> MechaSpec:
    """What a unit is built from when it is this character on foot. Its wear is theirs too."""
    person = PersonSpec(
        hit_points=character.hit_points or USUAL_HIT_POINTS,
        sdc=character.sdc,
        mdc=character.mdc,
        armor=character.armor,
        armor_sdc=character.armor_sdc,
    )
    speed = round(character.spd * _KMH_PER_SPD) if character.spd else _USUAL_SPEED
    return MechaSpec(person=person, weapons=character.weapons, speed=speed, traits=character.traits)
