"""The vocabulary of stat blocks, as patterns."""

import re

from tiltdodge import limits
from tiltdodge.names import fold

BULLET = r"(?:[ |>#=\u00b7\u2022\u25aa\u25cf\u25e6\u2023]|[-+o](?=[ |]))*+"
ORDINAL = r"(?:\(?(?P<ordinal>\d\d?)(?:\.?\)|\.(?!\d)|:| -)|[a-h][.)](?= ))[ |]*"
MODE = (
    r"\b(?:fighter|jet(?! ?(?:pack|thrust|boost|assist|-))|guardian|gerwalk|batt[lr]oid|soldier)\b"
)
PROSE = (
    r"\b(?:is|are|was|will|can|cannot|may|must|has|have|does|that|which|when|if|it|its|this|these|"
    r"they|means?|destroy(?:s|ed|ing)?|deplet\w+|los(?:es?|ing|s)|see|penalty|requires?)\b"
)
BLAST = r"\b(?:blast\s)?(?:radius|area)\b"
BURST = r"\b(?:short|medium|long|full|bursts?|single|dual|twin|double|both|volley|rounds?)\b"

# The first match wins: a "laser sword" is a blade, and a "beam cannon" a beam.
KINDS = {
    "missile": (
        r"\b(?:(?<!anti[- ])(?:mini)?missiles?(?! defen)|rockets?(?! punch)|torpedo(?:es|s)?|"
        r"[slm]rms?)\b"
    ),
    "blade": r"(?:sword|blade|knife|knives|\bsab(?:er|re)|\baxe?|\bspear|bayonet|\bclaw|\bsaw)s?\b",
    "blow": (
        r"\b(?:punch(?:es)?|(?:kick|stomp|fist|ram|tackle|club|mace|hammer|bite|swat|slam|flip|"
        r"throw|crush|tear|pry|butt|drill)s?|body block|elbow|knee|tail (?:slash|strike|whip))\b"
    ),
    "beam": r"\b(?:laser|particle|beam|ion|plasma|energy|pulse|blaster|maser|pbc|disruptor)s?\b",
    "gun": r"(?:gun|cannon|rifle|pistol|mortar|grenade|thrower|howitzer|gatling|vulcan|gunpod)s?\b",
}
# These make a blow only of what nothing else names: a "tentacle laser" is a beam.
NATURAL = (
    r"\b(?:tusk|horn|gore|sting|stinger|spike|tentacle|pincer|talon|sweep|swipe|slash|trample)s?\b"
)
WEAPON = "|".join([*KINDS.values(), r"\b(?:launcher|turret|batter(?:y|ie)|bomb)s?\b"])


def name_from(text: str) -> str:
    """A name without its asides, its marks or the punctuation around it."""
    bare = re.sub(
        r"\([^()]*\)|\[[^][]*\]|[*\u2020\u2021|,\"\u201c\u201d\u00b9\u00b2\u00b3\u2074-\u2079]",
        " ",
        text,
    )
    return " ".join(bare.split()).strip(" .:;=#_-\u2013\u2014\u2026")[: limits.NAME - 10].strip()


def lowered(name: str) -> str:
    """In the lower case of a hangar, except for model numbers such as KG-9."""
    return " ".join(word if re.search(r"\d", word) else word.lower() for word in name.split())


def singular(name: str) -> str:
    """Legs/thrusters gives leg/thruster."""
    name = re.sub(r"\bfeet\b", "foot", re.sub(r"(?<=[a-z]{2})ies\b", "y", name))
    return re.sub(
        r"(?:(?<=[cs]h)e|(?<=ss)e|(?<=x)e|(?<=[a-z]{2})(?<![sui]))s(?=$|/| and | &)", "", name
    )


def stems(name: str) -> set[str]:
    """The words by which a part and a weapon are known for the same."""
    words = {singular(word) for word in re.findall(r"[\w-]+", fold(name))}
    return words - {"mount", "mounted", "launcher", "turret", "the"}


def unique(name: str, taken: set[str]) -> str:
    """The name, numbered if need be, and now taken."""
    numbered = (f"{name} {n}" if n > 1 else name for n in range(1, len(taken) + 2))
    name = next(each for each in numbered if fold(each) not in taken)
    taken.add(fold(name))
    return name
