"""What the types that describe files are made of. Not compiled, or they would lose validation."""

from typing import Annotated

from msgspec import Meta, Struct

from tiltdodge import limits

Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Measure = Annotated[float, Meta(ge=0, le=limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-1000, le=1000)]
Percent = Annotated[int, Meta(ge=0, le=1000)]


class Spec(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    pass
