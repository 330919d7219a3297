"""The OpenAPI document as a page, which needs no script from the internet."""

from typing import Any

from tiltdodge.web import openapi
from tiltdodge.web.api import ROUTES
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.nodes import Child, Node, Panel, el
from tiltdodge.web.kit.widgets import card, grid, link, note, tag


@frame.page("/api-docs", "JSON API", gm=False)
async def api_docs() -> None:
    document = openapi.document(ROUTES)
    operations = [
        _operation(method, path, operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    types = [
        _schema(*each)
        for each in document["components"]["schemas"].items()
        if each[1].get("properties")
    ]
    heading = frame.heading(
        "JSON API",
        "Send the last part of your link with each request, as Authorization: Bearer TOKEN.",
        link("openapi.json", "/api/openapi.json", glyph="data_object"),
    )
    refusals = card("Refusals", grid(["Status", "Meaning"], openapi.REFUSALS.items(), "Refusals"))
    left, right = [card("Requests", operations), refusals], card("Types", types)
    columns = el(".columns.even", el(".stack.loose", left), right)
    Panel(frame.bar(home=True), el(".page.api", heading, columns))


def _operation(method: str, path: str, operation: dict[str, Any]) -> Node:
    def carried(part: dict[str, Any]) -> Child:
        return _type(part["content"]["application/json"]["schema"])

    query = [each for each in operation["parameters"] if each["in"] == "query"]
    return el(
        "article",
        el(
            "p",
            tag(method, "good" if method == "get" else "warn"),
            " ",
            el("code", el("b", f"/api{path}")),
        ),
        el("p", operation["summary"]),
        note(
            (["Query: ", el("code", each["name"]), ". "] for each in query),
            "requestBody" in operation and ["Body: ", carried(operation["requestBody"]), ". "],
            "Gives: ",
            carried(operation["responses"]["200"]),
        ),
    )


def _schema(name: str, schema: dict[str, Any]) -> Node:
    rows = [
        [el("code", key), _type(field), field.get("description")]
        for key, field in schema["properties"].items()
    ]
    about = schema.get("description")
    return el(
        "article",
        el("h3", name),
        about and note(about),
        grid(["Key", "Type", "Meaning"], rows, name),
        id=name,
    )


def _type(schema: dict[str, Any]) -> Child:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return el("a", name, href=f"#{name}")
    if "anyOf" in schema:
        return [[" or " * bool(at), _type(each)] for at, each in enumerate(schema["anyOf"])]
    if schema.get("items"):
        return ["list of ", _type(schema["items"])]
    if isinstance(schema.get("additionalProperties"), dict):
        return ["map to ", _type(schema["additionalProperties"])]
    return str(schema.get("type", "any"))
