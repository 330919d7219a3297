"""A gun's damage by burst, and the rounds that it carries and spends."""

from tiltdodge.dice.notation import Dice
from tiltdodge.errors import InputError
from tiltdodge.mecha.content.statblock.figures import COUNT, DAMAGE, SDC, WHOLE, whole
from tiltdodge.mecha.content.statblock.outline import Armament
from tiltdodge.mecha.content.statblock.passage import Match, Passage, pattern, take_first
from tiltdodge.mecha.content.statblock.words import BURST
from tiltdodge.mecha.engine.specs import BurstSpec, WeaponSpec

_LENGTHS = {
    "full": r"\b(?:full|entire|whole)(?:[\s-](?:melee|auto\w*|magazine|clip))?\b|\bmelee burst",
    "long": r"\b(?:long|extended|sustained|heavy)\b(?![\s-]range)",
    "medium": r"\bmedium\b(?![\s-]range)",
    "short": r"\b(?:short|light)\b(?![\s-]range)",
}
_LINKED = r"\b(?:twin|dual|double|both|paired|linked|simultaneous\w*|triple|quad|all(?: \w+)?)\b"
_BARRELS = {"triple": 3, "quad": 4}
_SINGLE = r"\b(?:single|(?:one|per|each|a) (?:round|shot|shell|bullet|barrel|gun|cannon|laser))\b"
_AMMO = r"(?:rounds?|rds?|shots?|shells?|bullets?|slugs?|blasts?|charges?)\b"
_MISSILES = r"(?:[a-z-]+\s){0,4}(?:mini-)?(?:missiles|rockets)"
_ROUNDS = rf"({COUNT})[\s-]{_AMMO}|bursts?\sof\s({COUNT})(?:\s{_AMMO})?"
_STAND_IN_ROUNDS = {"short": 10, "medium": 15, "long": 20, "full": 40}
# What a scanner makes of 3D6. No book gives a flat 306.
_D_AS_ZERO = r"([1-9])0(4|6|8|10|12)"
_LABELLED_DAMAGE = DAMAGE.replace(
    "<dice>", r"<dice>(?<![\w+,.])[1-9]0[468](?=,? (?:per|for|short|long|single|burst|or)\b)|"
)
_UNLIMITED = r"(?:\w+ly\s)?(?:unlimited|infinite|limitless)|no limit|\u221e"


def dice_of(found: Match, passage: Passage, in_sdc: bool = False) -> str | None:
    """A DAMAGE in our own spelling. Dice past the limits stay unread."""
    written = found["dice"]
    if slip := pattern(_D_AS_ZERO).fullmatch(written):
        written = f"{slip[1]}D{slip[2]}"
        passage.block.guess(f'"{slip[0]}" is read as {written}.')
    try:
        dice = Dice(written)
    except InputError:
        return None
    passage.use(found)
    return str(dice) + (" S.D.C." if in_sdc or found.groupdict().get("sdc") else "")


def damages(weapon: Armament) -> list[tuple[Match, Passage, bool]]:
    """Each figure for damage, with its words and whether its label says S.D.C."""
    found = []
    for statement in weapon.fields.get("damage", []):
        in_sdc = statement.label.find(SDC) is not None
        shares = statement.whole.shares(_LABELLED_DAMAGE, BURST)
        if not shares and (flat := statement.body.begins(rf"\W*(?P<dice>{WHOLE})(?![\w%])")):
            shares = [(flat, statement.whole)]
        found += [(figure, words, in_sdc) for figure, words in shares]
    if "damage" not in weapon.fields:
        for line in weapon.description:
            found += [(figure, words, False) for figure, words in line.shares(DAMAGE, BURST)]
    return found


def read_bursts(weapon: Armament, spec: WeaponSpec) -> dict[str, int]:
    """Fill in `damage` and `bursts`, and return the rounds of those bursts that state them."""
    figures = damages(weapon)
    rounds: dict[str, int] = {}
    unworded = len(figures) in (2, 3) and not any(w.find(BURST) for _, w, _ in figures)
    slashed = unworded and all(words.find(r"/\s*\Z") for _, words, _ in figures[:-1])
    for at, (figure, words, in_sdc) in enumerate(figures):
        name, stated = (("short", "long", "full")[at], 0) if slashed else _burst(words, spec)
        repeated = name in spec.bursts if name else at > 0 and not words.find(_SINGLE)
        if repeated or (not name and spec.damage) or not (dice := dice_of(figure, words, in_sdc)):
            continue
        for known in (_LINKED, _SINGLE, *_LENGTHS.values()):
            words.take(known)
        if stated and name != "linked":
            words.take(_ROUNDS)
        if not name or (name == "linked" and len(figures) == 1):
            spec.damage = dice
        else:
            spec.bursts[name] = BurstSpec(damage=dice)
            rounds |= {name: stated} if stated else {}
    if slashed:
        weapon.title.block.guess(f"{spec.name}: its dice are taken as bursts, from short to long.")
    return rounds


def _burst(words: Passage, spec: WeaponSpec) -> tuple[str, int]:
    """Its name, which is empty for a single shot, and its rounds if they are stated."""
    counted = words.find(_ROUNDS)
    rounds = whole(counted[1] or counted[2]) if counted else 0
    if words.find(r"\b(?:payload|ammo|clip|magazine|drum)\b") and not words.find("burst"):
        rounds = 0
    for name, source in _LENGTHS.items():
        if words.find(source):
            return name, rounds
    if words.find(r"\bburst"):
        return next((n for n in ("short", "long", "full") if n not in spec.bursts), "full"), rounds
    if linked := words.find(_LINKED):
        return "linked", _BARRELS.get(linked[0].casefold()) or whole(linked[0]) or 2
    return "", 0


def read_payload(weapon: Armament, spec: WeaponSpec, barrels: int) -> tuple[int, Passage] | None:
    """The figure for the whole weapon, and the words after it. Unlimited is None."""
    block = weapon.title.block
    for line in weapon.says("payload"):
        figures = [found for found in line.find_all(COUNT) if whole(found[0])]
        unlimited = line.find(_UNLIMITED)
        if unlimited and not (figures and figures[0].start() < unlimited.start()):
            line.use(unlimited)
            return None
        total = line.take(rf"(?:total|maximum)(?: payload)?(?: of|:| is)?\s({COUNT})") or line.take(
            rf"({COUNT})(?:\s[a-z-]+){{0,2}}\s(?:total|in all|altogether|max(?:imum)?)\b(?! of)"
        )
        if total or figures:
            first = total or figures[0]
            line.use(first)
            count, rest = whole(first[1] if total else first[0]), line.cut(first.end())
            share = rest.begins(
                r"(?:\s[a-z-]+){0,2}\s(?:each|apiece|per (?!clip|mag|drum|belt)\w+)"
            )
            if share and not total:
                rest.use(share)
                count *= barrels
                block.guess(f'{spec.name}: "{first[0]}{share[0]}" is taken as {count:,} in all.')
            return count, rest
    if "payload" not in weapon.fields:
        for line in weapon.description:
            if line.take(_UNLIMITED):
                return None
            inline = rf"(?:payload|ammo)\W+({COUNT})|({COUNT})(?=\s(?:{_AMMO}|bursts|{_MISSILES}))"
            for found in reversed(line.find_all(rf"{inline}|\|\s*({COUNT})[ |]*$")):
                if not block.used[found.end() - 1]:
                    line.use(found)
                    return whole(found[0]), line.cut(found.end())
    if spec.kind != "missile":
        block.guess(f"{spec.name}: no payload was found, so it never runs out.")
    return None


def load(weapon: Armament, spec: WeaponSpec, rounds: dict[str, int], barrels: int) -> None:
    """Fill in `ammo`, and the rounds of each burst: as stated, worked out, or our stand-in."""
    payload = read_payload(weapon, spec, barrels)
    lines = [*weapon.says("rate", "payload", "damage"), *weapon.description]
    for name in spec.bursts.keys() - rounds.keys():
        rounds |= _stated_rounds(name, lines, alone=len(spec.bursts) == 1)
    if payload is not None:
        spec.ammo, rest = payload
        in_bursts = rest.begins(r"\s(?:(short|medium|long|full)\b|bursts)")
        if in_bursts and spec.bursts:
            named = (in_bursts[1] or "").casefold()
            unit = named if named in spec.bursts else next(iter(spec.bursts))
            # With no word of rounds, ammunition is counted in short bursts.
            rounds.setdefault(unit, _STAND_IN_ROUNDS.get(unit, 10) // 10)
            spec.ammo *= rounds[unit]
            remark = f"its payload is taken as {spec.ammo:,}, of which a {unit} burst uses"
            rest.block.guess(f"{spec.name}: {remark} {rounds[unit]}.")
        for name in spec.bursts.keys() - rounds.keys():
            if (equal := rest.take(rf"({COUNT})\s{name}\b")) and whole(equal[1]):
                rounds[name] = max(1, spec.ammo // whole(equal[1]))
                rest.block.guess(f"{spec.name}: a {name} burst works out at {rounds[name]} rounds.")
        _stand_in(weapon, spec, rounds, spec.ammo)
    for name, burst in spec.bursts.items():
        burst.rounds = rounds.get(name, 1)


def _stated_rounds(name: str, lines: list[Passage], alone: bool) -> dict[str, int]:
    burst = rf"(?:{name}\s)?burst" if alone else rf"{name}(?:[\s-]melee)?(?:\sburst)?"
    forms = (
        rf"({COUNT})[\s-]{_AMMO}\s(?:(?:per|for|in|to)\s(?:an?\s|each\s)?)?{burst}\b(?!s)",
        rf"\b{burst}s?\s(?:is|uses?|fires?|takes?|spends?|of|=)\s({COUNT})(?:\s{_AMMO})?",
    )
    found = take_first(lines, forms[0]) or take_first(lines, forms[1])
    return {name: whole(found[1])} if found and whole(found[1]) else {}


def _stand_in(weapon: Armament, spec: WeaponSpec, rounds: dict[str, int], ammo: int) -> None:
    """In proportion to a burst that is known, if any is."""
    scale = next((rounds[n] / ours for n, ours in _STAND_IN_ROUNDS.items() if n in rounds), 1)
    unknown = [name for name in spec.bursts if name not in rounds]
    missing = {name: max(1, min(round(_STAND_IN_ROUNDS[name] * scale), ammo)) for name in unknown}
    rounds |= missing
    if missing:
        ours = ", ".join(f"{name} {count}" for name, count in missing.items())
        weapon.title.block.guess(
            f"{spec.name}: the rounds in a burst are not given; ours are {ours}.",
            f"the rounds in each burst of {spec.name}",
        )
