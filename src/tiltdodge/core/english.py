"""Numbers as words."""

import re

ONES = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBERS = {word: value for value, word in enumerate(ONES)}
NUMBERS |= {word: 10 * value for value, word in enumerate(TENS, 2)}
SPELLED = rf"\b(?:(?:{'|'.join(TENS)})(?:[- ](?:{'|'.join(ONES[1:10])}))?|{'|'.join(ONES)})\b"


def digits(text: str) -> str:
    """With "four" as "4", and "twenty-one" as "21"."""
    return re.sub(SPELLED, _figure, text, flags=re.IGNORECASE | re.ASCII)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def agreeing(text: str, plural: str) -> str:
    """With "1 missiles" as "1 missile"."""
    return f" {text} ".replace(f" 1 {plural} ", f" 1 {plural.removesuffix('s')} ", 1)[1:-1]


def listed(things: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(things[:-1]), *things[-1:])))


def times(count: int) -> str:
    spelled = ONES[count] if count < len(ONES) else count
    return {1: "once", 2: "twice"}.get(count, f"{spelled} times")


def _figure(found: re.Match[str]) -> str:
    return str(sum(NUMBERS[word] for word in re.split("[- ]", found[0].lower())))
