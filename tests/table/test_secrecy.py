"""Whatever the secret, what a player receives is the same with it and without."""

import pytest

import secrecy
from secrecy import KIM, SECRETS, received
from tiltdodge import PUBLIC

CASES = [(name, rules) for name, secret in SECRETS.items() for rules in secret.rules]


@pytest.mark.parametrize(("name", "rules"), CASES)
def test_a_player_receives_the_same_with_a_secret_and_without(name, rules):
    plain, other = secrecy.tables(SECRETS[name], rules)
    differed = False
    for said in secrecy.play(SECRETS[name], plain, other):
        seen = [(s.units, s.objectives, s.arrivals) for s in (plain.status(), other.status())]
        differed |= seen[0] != seen[1]
        for viewer in (KIM, PUBLIC):
            expected, found = received(plain, viewer), received(other, viewer)
            for output in expected:
                assert found[output] == expected[output], f"{viewer}'s {output} after {said}"
    assert differed, "even the GM sees no difference"
