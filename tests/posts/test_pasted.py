"""A whole melee's orders, pasted as a player posted them."""

import json

import pytest

import rig
from tiltdodge import GM, PUBLIC, IllegalOrderError, InputError, Table, Viewer
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.table.posted import hand_in, stand, standing_orders, template

KIM = Viewer("kim")
BASES = [name for name, file in sets().items() if not file.add_on]

POSTS = [
    """[b]Ash \u2014 Melee 1[/b]
[i]Ash rolled out of the cloud. \u201cFire at will, Skull!\u201d she yelled.[/i]
[list=1]
[*]Fire 4 missiles at Pod 1, else Pod 2
[*][color=red]FIRE GUN POD LONG BURST AT POD 2[/color] x2
[*]Shoot Pod 3 with nose lasers.
[/list]
Rest: fire gun pod at anyone
Fallback: anyone
[u]Automatic actions:[/u] if 4+ missiles: shoot, then dodge; otherwise leap
always roll; keep 2 actions""",
    """## Wren\u2019s orders
*The canopy hums. Wren closes her eyes for half a second.*

1. **fire 2 missiles at Pod 4** (if it\u2019s dead, Pod 5 or anyone)
2) I launch a volley of two missiles at Pod 5, otherwise anyone
3-6. `fire nose lasers at the nearest enemy`

**Standing orders**
- leap
- always roll""",
    """Anvil:\r
\u2022 fire particle cannons at \u201cPod 6\u201d or anyone; same; same\r
Nothing moves in the valley but smoke.\r
Rest: pass\r
Defense: roll\r
""",
]


def squadron(rules="frontiers", path=None, seed=3):
    flyers = [("Ash", "VF-1S", "kim"), ("Wren", "VF-1A", "lee"), ("Anvil", "Excaliber", "max")]
    units = [{"name": n, "side": "Skull", "mecha": m, "player": p} for n, m, p in flyers]
    units.append({"name": "Pod", "side": "Raiders", "mecha": "Regult", "count": 6, "bot": True})
    return Table.create(
        read_scenario({"rules": rules, "distance": 600, "units": units}), path, seed
    )


def duel(**keys):
    ash = {"player": "kim", "defense": "none", "modes": rig.MODES, "mode": "guardian"}
    pods = {"count": 3, "defense": "none", "weapons": [], "bot": True, "attacks": 1}
    return rig.table(**{"ash": ash, "pod": pods} | keys)


def read(post, table=None):
    said = hand_in(table or duel(), [post], KIM, check=True).read_back
    return [line.partition(" ")[2] for line in said[1:-1]]


def refused(post, table=None, by=KIM):
    table = table or duel()
    before = table.status()
    with pytest.raises(InputError) as caught:
        hand_in(table, [post], by)
    assert table.status() == before
    return str(caught.value)


def doubted(post, table=None, by=KIM):
    return "\n".join(hand_in(table or duel(), [post], by, check=True).doubts)


def fired(table):
    return [line.text for line in table.log() if line.text.startswith("Ash fires")]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_frontiers_melee_of_3_against_6_is_played_from_three_posts(seed):
    table = squadron(seed=seed)
    # The death of a player's character would be a question for the GM (C6).
    for name in ("Ash", "Wren", "Anvil"):
        table.do(f"set {name} main body 2000")
    for post, player in zip(POSTS, ["kim", "lee", "max"], strict=True):
        assert table.status().moment == "Melee 1"
        hand_in(table, [post], Viewer(player))
    status, steps = table.status(), list(table.store.steps())
    assert (status.moment, status.waiting) == ("Melee 2", None) or status.winner == "Skull"
    assert not [step for step in steps if step.kind == "answer"]
    assert {step.text.split()[0] for step in steps if step.by == "posted orders"} == {
        *("Ash", "Wren", "Anvil")
    }
    assert status.over or status.waits_for[0] in ("kim", "lee", "max")


@pytest.mark.parametrize("rules", [*BASES, ["frontiers", "airframe"]], ids=str)
def test_the_same_posts_play_a_melee_under_every_rule_set(rules):
    table = squadron(rules)
    hand_in(table, POSTS)
    while (status := table.status()).moment.startswith("Melee 1") and not status.over:
        # Some sets have choices of their own, and criticals that take a weapon away.
        assert status.holdup or status.waiting.rule != "G13"
        table.do("pass" if status.holdup else status.waiting.options[0])
    assert "Ash fires" in rig.told(table) and "Anvil fires" in rig.told(table)


def test_the_command_line_takes_files_or_a_paste(cli, tmp_path):
    squadron(path=tmp_path / "a.fight").close()
    for number, post in enumerate(POSTS[:2]):
        (tmp_path / f"{number}.txt").write_text(post, encoding="utf-8-sig")
    checked = cli("orders", "a.fight", "0.txt", "--check").stdout
    assert "1. fire 4 missiles at Pod 1, else Pod 2, else the nearest enemy" in checked
    first = json.loads(cli("orders", "a.fight", "0.txt", "1.txt", "--json").stdout)
    assert first["waits_for"] == ["max"] and len(first["story"]) == 2
    assert "Anvil fires" in cli("orders", "a.fight", "--as", "max", stdin=POSTS[2]).stdout
    assert "Against any attack: leap." in cli("standing", "a.fight", "wren").stdout
    assert "Ash, melee" in cli("template", "a.fight").stdout


@pytest.mark.parametrize(
    "line",
    [
        "fire 2 missiles at Pod 1",
        "  1.) FIRE 2 MISSILES AT pod 1!",
        "Action 1: Ash fires two missiles at Pod #1 (1 action).",
        "First: I\u2019ll launch a volley of 2 missiles on Pod 1",
        "- ||shoot at Pod\u00a01 with my 2 missiles||",
        "[size=12][b]1:[/b] fire 2 missiles at [u]Pod 1[/u][/size]",
        "\x1b[1;31m1. fire 2 missiles\x1b[0m at Pod 1\x1b[K",
        "\ufeffFire 2 missiles at \u2018Pod 1\u2019.",
        "* __Ash: fire 2 missiles at Pod\u200b 1__",
        "1\\. ~~fire cannon at Pod 2~~ fire 2 missiles at Pod 1",
        "Ash fires 2 missiles at Pod 1.",
    ],
)
def test_an_order_as_people_post_it(line):
    assert read(line) == ["fire 2 missiles at Pod 1"]


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("punch Pod 1", ["strike Pod 1 with punch"]),
        ("fire cannon at Pod 1, aiming for the head", ["fire cannon at Pod 1 aim head"]),
        ("mechamorph to soldier mode, then pass", ["transform battloid", "pass"]),
        ("pass three times", ["pass"] * 3),
        ("1 & 2) pass\n\u201cAgain!\u201d", ["pass"] * 2),
        ("punch Pod 1, or fire at Pod 2 instead", ["strike Pod 1 with punch, else Pod 2"]),
        ("10x pass", ["pass"] * 10),
        ("fire cannon at Pod 1 else Pod 2 twice", ["fire cannon at Pod 1, else Pod 2"] * 2),
        (
            "fire cannon at Pod 1 (else Pod 2, Pod 3)",
            ["fire cannon at Pod 1, else Pod 2, else Pod 3"],
        ),
        ("fire cannon at Pod 1; if dead, then pass", ["fire cannon at Pod 1, else pass"]),
        (
            "- fire cannon at Pod 1\n- pass\n- punch Pod 1\nIf Pod 1 is destroyed, switch to Pod 3",
            ["fire cannon at Pod 1, else Pod 3", "pass", "strike Pod 1 with punch, else Pod 3"],
        ),
        ('[quote="GM"]\n1. Ash fires cannon at Pod 2\n[/quote]\n1. pass', ["pass"]),
        ("Ash fires her cannon at Pod 2.\nPod 2 fires back.\n1. pass\n// fire at whim", ["pass"]),
    ],
)
def test_repeats_fallbacks_and_what_is_left_aside(post, expected):
    assert read(post) == expected


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2. do a barrel roll", "Likeliest: try do a barrel roll"),
        ("fire cannon at Pod 1" + " or Pod 2" * 13, "at most 12 fallbacks"),
        ("pass x99; pass x99; pass x99", "at most 200 orders"),
        ("frie cannon at Pod 2", "Likeliest: fire cannon at Pod 2"),
        ("fire canon at Pod 2", "Likeliest: fire cannon at Pod 2"),
        ("fire cannon at Pod 9", "Not understood: pod 9"),
        ("fire cannon at Pod 2, else Pood 3", "pood"),
        ("transform", "does not fit"),
        ("2. dodge", "Likeliest: keep 1 action for defense"),
        ("if 4+ misiles: dodge", "not a condition"),
        ("Standing orders: duck", "duck"),
        ("fire cannon at Pod 2 range 5", "Only the GM"),
        ("Fallback: Pod 8", "pod 8"),
    ],
)
def test_a_line_that_is_not_certain_goes_to_the_gm_and_the_rest_is_played(line, reason):
    table = duel()
    (doubt,) = hand_in(table, [f"Some story.\nfire cannon at Pod 1\n{line}"], KIM).doubts
    assert reason in doubt and fired(table) == ["Ash fires cannon at Pod 1"]


def test_no_line_is_dropped():
    assert doubted("1. frolic\n2. pass\n3. fly").count("\n") == 1
    receipt = hand_in(duel(), ["Dawn.\nShe fires her cannon at Pod 1, laughing.\n1. pass"], KIM)
    assert receipt.story == ["Dawn."] and "Line 2" in receipt.warnings[0]
    assert "no order" in refused("Only a story.")
    assert "melee 4" in doubted("Melee 4\npass")
    assert "Whose order" in doubted("pass", by=GM)


def test_orders_are_checked_in_their_sequence():
    fists = {"player": "kim", "modes": rig.MODES, "weapons": [rig.PUNCH | {"modes": ["battloid"]}]}
    (warning,) = hand_in(duel(ash=fists | {"defense": "none"}), ["punch Pod 1"], KIM).warnings
    assert "will stop here" in warning and "fighter mode" in warning
    assert len(hand_in(duel(ash=fists), ["transform battloid\npunch Pod 1"], KIM).log) > 2
    receipt = hand_in(duel(), ["fire 4 missiles at Pod 1 x5"], KIM, check=True)
    assert "only 0 left" in receipt.warnings[0]


def test_a_fallback_takes_over_from_a_dead_target():
    table = duel(pod={"count": 3, "parts": {"main body": 1}, "bot": True, "weapons": []})
    table.do("force hit")
    hand_in(table, ["fire cannon at Pod 1\nfire cannon at Pod 1, else Pod 3"], KIM)
    assert fired(table) == ["Ash fires cannon at Pod 1", "Ash fires cannon at Pod 3"]
    assert "Ash turns to a fallback" in rig.told(table, PUBLIC)


def test_without_a_fallback_the_fight_waits_and_says_for_whom_and_why():
    table = duel(pod={"count": 3, "parts": {"main body": 1}, "bot": True, "weapons": []})
    table.do("force hit")
    hand_in(table, ["fire cannon at Pod 1 x2\ntransform battloid"], KIM)
    status = table.status(PUBLIC)
    assert status.waits_for == ["kim"] and "Pod 1 is out of the fight" in status.holdup
    table.do("pass", KIM)
    assert (rig.unit(table, "Ash").mode, len(fired(table))) == ("battloid", 1)


def test_orders_lapse_with_their_melee_and_can_be_given_for_the_next():
    table = duel()
    hand_in(table, ["pass x4\nfire cannon at Pod 1"], KIM)
    assert "unused orders for melee 1 lapse" in rig.told(table) and not fired(table)
    hand_in(table, ["Ash, melee 3\nfire cannon at Pod 2"], KIM)
    for _ in range(4):
        assert not fired(table)
        table.do("pass")
    assert fired(table) == ["Ash fires cannon at Pod 2"]


def test_undo_puts_an_order_back_and_orders_survive_a_reopening(tmp_path):
    table = duel(path=tmp_path / "a.fight", pod={"count": 2, "attacks": 1})
    hand_in(table, ["pass\nfire cannon at Pod 2"], KIM)
    assert table.undo() == "Ash pass"
    reopened = Table.open(tmp_path / "a.fight")
    for line in ("continue", "pass", "pass"):
        reopened.do(line)
    assert fired(reopened) == ["Ash fires cannon at Pod 2"]


def test_orders_can_be_canceled():
    table = duel(pod={"count": 2, "attacks": 1})
    hand_in(table, ["pass\nfire cannon at Pod 2"], KIM)
    hand_in(table, ["Cancel orders."], KIM)
    table.do("pass")
    table.do("pass")
    assert (fired(table), table.status().turn) == ([], "Ash")


def test_case_14_a_post_cannot_find_a_hidden_unit_even_when_the_gm_pastes_it():
    post = "Ash:\n1. fire cannon at Ghost"
    assert doubted(post, duel(ghost={"hidden": True}), GM) == doubted(post, duel(), GM) != ""
    table = duel(ghost={"hidden": True, "position": 1, "bot": True, "weapons": []})
    assert "Ghost" not in template(table)
    hand_in(table, ["fire cannon at anyone"], KIM)
    assert fired(table) == ["Ash fires cannon at Pod 1"]


def test_a_player_hands_in_orders_only_for_their_own_units():
    assert "Pod 1 pass" in doubted("1. Pod 1 pass")
    with pytest.raises(InputError, match="no unit of yours"):
        stand(duel(), "Pod 1", "dodge", KIM)
    with pytest.raises(IllegalOrderError, match="no unit"):
        hand_in(duel(), ["pass"], PUBLIC)


def test_case_24_a_name_that_looks_like_markup_can_be_a_target():
    table = duel()
    table.do("add Battle Pod to Raiders as [/b]@everyone <script>")
    assert read("1. fire cannon at [/b]@everyone <script>", table) == [
        "fire cannon at [/b]@everyone <script>"
    ]


def test_standing_orders_are_kept_until_changed():
    table = duel()
    assert stand(table, "ash", "Dodge", KIM) == ["Against any attack: dodge."]
    hand_in(table, ["pass x4"], KIM)
    assert standing_orders(table, by=KIM) == ["Against any attack: dodge."]
    assert stand(table, "ash", "", KIM) == ["Ash has no standing orders."]


@pytest.mark.parametrize("rules", BASES)
def test_the_template_can_be_filled_in_with_its_own_examples(rules):
    table = squadron(rules)
    form = template(table, KIM)
    order, example = (
        form.partition(label)[2].splitlines()[0] for label in ("order: ", "changed: ")
    )
    filled = form.replace("\n1. ", f"\n1. {order}") + example
    receipt = hand_in(table, [filled], check=True)
    assert (len(receipt.read_back), receipt.warnings, receipt.story) == (3, [], [])


def filed(post, by=GM):
    return hand_in(squadron(), [post], by, check=True).read_back


@pytest.mark.parametrize(
    "heading",
    [
        "Wren - VF-1A",
        "Lt. Wren Okafor",
        "[b]2nd Lt Wren \u201cSparrow\u201d Okafor (Skull Two) | VF-1A Valkyrie[/b]",
        "## ORDERS FOR CPL WREN OKAFOR:",
    ],
)
def test_a_heading_may_have_a_rank_a_surname_or_a_mecha(heading):
    post = (
        f"Ash, melee 1\n1. pass\n\n{heading}\n1. fire 4 missiles at Pod 5\nStanding orders: dodge"
    )
    assert filed(post) == [
        *("Ash, melee 1", "1. pass", "Wren", "1. fire 4 missiles at Pod 5"),
        "Standing orders: Against any attack: dodge.",
    ]


@pytest.mark.parametrize(
    ("post", "headings"),
    [
        ("Ash, melee 1\npass\nlt. wren okafor, melee 2\npass", ["Ash, melee 1", "Wren, melee 2"]),
        ("Ash, melee two\npass\nWren\npass", ["Ash, melee 2", "Wren"]),
        ("Melee 2\nAsh\npass\nWren\npass", ["Ash, melee 2", "Wren, melee 2"]),
        ("Ash\npass\nMelee 2\nWren\npass", ["Ash", "Wren, melee 2"]),
        ("Ash\npass\nWren\npass\nMelee 2", ["Ash, melee 2", "Wren, melee 2"]),
        ("Ash\nWren Is Hit!\nTarget Acquired\nWren sighs.\n1. pass", ["Ash"]),
    ],
)
def test_each_heading_has_its_own_melee(post, headings):
    assert filed(post)[::2] == headings


@pytest.mark.parametrize(
    ("heading", "by", "reason"),
    [
        ("Wern", GM, "Whose order"),
        ("Lt. Wren Okafor.", GM, "Whose order"),
        ("Wren Dives Away", GM, "Whose order"),
        ("Wren, high above the clouds and the smoke, in melee 2", GM, "Whose order"),
        ("Wern, melee 2", GM, "Whose order"),
        ("Jane Wren and her wingman", GM, "Whose order"),
        ("Wren - VF-1A", KIM, "cannot give orders to Wren"),
        ("Ash, melee 2", KIM, "one melee at a time"),
    ],
)
def test_orders_under_a_doubtful_heading_never_go_to_the_unit_above(heading, by, reason):
    receipt = hand_in(squadron(), [f"Ash\n1. pass\n{heading}\n- hold"], by, check=True)
    assert reason in receipt.doubts[0] and receipt.read_back == ["Ash", "1. pass"]


def test_a_list_that_begins_again_under_an_unknown_name_goes_to_the_gm():
    assert "Whose order" in doubted("Ash\n1. pass\nSparrow\n1. hold", squadron(), GM)


@pytest.mark.parametrize(
    "quote",
    [
        "> 1. hold",
        ">1. hold\n>> Wren\n> Standing orders: roll",
        "[i]> hold[/i]",
        "[quote]\n1. hold\n[/quote]",
        "[QUOTE]1. hold[/QUOTE]",
        ">>> She said\n2. hold",
    ],
)
def test_what_is_quoted_is_never_carried_out(quote):
    receipt = hand_in(squadron(), [f"Ash\n1. pass\n{quote}"], check=True)
    assert receipt.read_back == ["Ash", "1. pass"] and "quoted" in receipt.warnings[0]
