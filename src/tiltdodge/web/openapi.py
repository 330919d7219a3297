"""The API's OpenAPI document, from the types of its functions. FastAPI's knows only Pydantic."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, get_type_hints

import msgspec

from tiltdodge.mecha.table.views import UnitView

REFUSALS = {
    "400": "The request or the order cannot be read.",
    "401": "The token is missing, unknown or revoked.",
    "403": "The token does not allow this.",
    "404": "There is no such fight.",
    "409": "The question is no longer being asked.",
    "422": "A rule forbids the order.",
    "503": "The saved fight cannot be read or written.",
}


class Refusal(msgspec.Struct):
    """Nothing was changed."""

    error: str


class Route(NamedTuple):
    method: str
    path: str
    answer: Callable[[Any, Any], object]
    """Takes the call, and the body or the query as a struct."""

    @property
    def takes(self) -> Any:
        return list(get_type_hints(self.answer).values())[1]

    @property
    def gives(self) -> Any:
        return get_type_hints(self.answer)["return"]


def document(routes: Sequence[Route]) -> dict[str, Any]:
    kinds = [Refusal, UnitView, *(kind for route in routes for kind in (route.takes, route.gives))]
    found, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(kinds, found, strict=True))

    def content(kind: Any) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": schemas[kind]}}}

    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        name = {"name": "name", "in": "path", "required": True, "schema": {"type": "string"}}
        operation: dict[str, Any] = {
            "operationId": route.answer.__name__,
            "summary": route.answer.__doc__,
            "parameters": [name] if "{name}" in route.path else [],
            "responses": {"200": {"description": "Done.", **content(route.gives)}}
            | {code: {"description": text, **content(Refusal)} for code, text in REFUSALS.items()},
        }
        fields = components[route.takes.__name__]["properties"]
        if route.method == "GET":
            operation["parameters"] += [
                {"name": key, "in": "query", "schema": schema} for key, schema in fields.items()
            ]
        elif fields:
            operation["requestBody"] = {"required": True, **content(route.takes)}
        paths.setdefault(route.path, {})[route.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "tiltdodge", "version": "1"},
        "servers": [{"url": "/api"}],
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
