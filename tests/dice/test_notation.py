import pytest

from tiltdodge import InputError, read_faces, roll
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose
from tiltdodge.dice.scripted import ScriptedRoller, ScriptError

WHY = Purpose("G7", "damage")


@pytest.mark.parametrize(
    ("text", "faces", "total", "low", "high"),
    [
        ("1D4x10", "3", 30, 10, 40),
        ("1D6*10", "3", 30, 10, 60),
        ("1D6 x 10", "3", 30, 10, 60),
        ("2D6X100", "3 4", 700, 200, 1200),
        ("2D6\u00d710+20", "3 4", 90, 40, 140),
        ("D100", "77", 77, 1, 100),
        ("d%", "100", 100, 1, 100),
        ("D20+5+D6", "20 6", 31, 7, 31),
        ("3D6 M.D.", "1 2 3", 6, 3, 18),
        (" 1d4x1,000 MD ", "2", 2000, 1000, 4000),
        ("2d6 \u2212 1d4 - 1", "6 6 4", 7, -3, 10),
        ("25", "", 25, 25, 25),
    ],
)
def test_case_17_dice_mean_what_they_say(text, faces, total, low, high):
    dice, roller = Dice(text), ScriptedRoller()
    roller.expect(f"damage {faces}")
    assert roller.total(WHY, 0, dice, 1) == total
    roller.finish()
    assert (dice.low, dice.high, dice.mean) == (low, high, (low + high) / 2)
    assert (Dice(str(dice)).low, Dice(str(dice)).high) == (low, high)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d2147483648", "too large"),
        ("1d10001", "10,000 sides"),
        ("1000000d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("1d6+" * 100, "200 characters"),
        ("0d6", "at least one"),
        ("1d0", "sides"),
        *((text, "cannot read") for text in ("", "d", "2d6 7", "2d6+", "1.5d6", "2d6x", "M.D.")),
    ],
)
def test_case_18_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Dice(text)


def test_typed_faces():
    assert read_faces("17, 4 00;05") == [17, 4, 100, 5]
    with pytest.raises(InputError, match='"-3" is not a die face'):
        read_faces("17,-3")


def test_a_script_fails_if_a_roll_is_missing_misnamed_or_left_over():
    for script in ("", "dodge 3", "damage 7"):
        roller = ScriptedRoller()
        roller.expect(script)
        with pytest.raises(ScriptError):
            roller.die(WHY, 0, 6)
    roller.expect("damage 1")
    with pytest.raises(ScriptError, match="never rolled"):
        roller.finish()


@pytest.mark.parametrize(
    ("text", "repeats"), [("1D20", 1), ("3D6x10+5", 1), ("1D6", 14), ("9D100", 2)]
)
def test_fast_dice_have_the_mean_and_spread_of_real_ones(text, repeats):
    roller, dice, count = FastRoller(1), Dice(text), 20_000
    totals = [roller.total(WHY, 0, dice, repeats) for _ in range(count)]
    variance = repeats * sum(t.count * t.times**2 * (t.sides**2 - 1) / 12 for t in dice.terms)
    mean = sum(totals) / count
    assert abs(mean - dice.mean * repeats) < 4 * (variance / count) ** 0.5
    assert sum((total - mean) ** 2 for total in totals) / count == pytest.approx(variance, 0.05)


def test_successive_fast_dice_are_even_and_independent():
    roller, pairs = FastRoller(2), {}
    for _ in range(40_000):
        pair = roller.die(WHY, 0, 20), roller.die(WHY, 0, 20)
        pairs[pair] = pairs.get(pair, 0) + 1
    assert set(pairs) == {(a, b) for a in range(1, 21) for b in range(1, 21)}
    # Chi-squared with 399 degrees of freedom has a standard deviation of 28.
    assert abs(sum((seen - 100) ** 2 / 100 for seen in pairs.values()) - 399) < 4 * 28


def test_a_seed_repeats_a_roll_and_no_seed_does_not():
    assert roll("20D100", seed=1) == roll("20D100", seed=1)
    assert roll("20D100") != roll("20D100")
