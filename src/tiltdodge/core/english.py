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


def _figure(found: re.Match[str]) -> str:
    return str(sum(NUMBERS[word] for word in re.split("[- ]", found[0].lower())))
