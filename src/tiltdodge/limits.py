"""Limits on input, all far above real use. docs/files.md states them.

They also keep every sum within the 64 bits that the compiled engine counts in.
"""

from typing import Final

DICE: Final = 1_000
SIDES: Final = 10_000
DICE_TEXT: Final = 200
NUMBER: Final = 1_000_000_000
NAME: Final = 80
ORDER_TEXT: Final = 2_000
FILE_BYTES: Final = 1_000_000
STAT_BLOCK: Final = 100_000
UNITS: Final = 1_000
PARTS: Final = 200
WEAPONS: Final = 100
ATTACKS: Final = 100
VOLLEY: Final = 500
MAGAZINE: Final = 10_000
TABLE_NUMBER: Final = 100_000
HOUSE_RULES: Final = 100
HOUSE_BONUS: Final = 100
KEY_PARTS: Final = 20
MAP_METERS: Final = 100_000
SHAPES: Final = 500
CORNERS: Final = 3_000
PICTURE_UPLOAD_BYTES: Final = 20_000_000
PICTURE_PIXELS: Final = 50_000_000
PICTURE_SIDE: Final = 2_048
PICTURE_BYTES: Final = 400_000
MELEES: Final = 100
FIGHTS: Final = 1_000_000_000
WORKERS: Final = 256
GUEST_BYTES: Final = 250_000
GUEST_PAGES_A_MINUTE: Final = 40
GUEST_REQUESTS_A_SECOND: Final = 30
GUEST_TABS: Final = 12
