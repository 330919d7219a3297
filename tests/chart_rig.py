"""A hand on the map of a page. Places are in the map's own units."""

_PIXEL = """(node, at) => {
    node.scrollIntoView({ block: "nearest" });
    node.chart.fit();
    const [corner, pixel] = [node.firstChild.getBoundingClientRect(), node.chart.pixel(at)];
    return [corner.x + pixel.x, corner.y + pixel.y];
}"""
_OVERLAPS = """async (node) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const labels = [...node.querySelectorAll(".map-label.placed")];
    const all = [...labels, ...node.querySelectorAll(".token.piece .disc")];
    const meet = (a, b) =>
        a.left + 1 < b.right && b.left + 1 < a.right &&
        a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    const covers = (a, b) => a !== b && meet(a.getBoundingClientRect(), b.getBoundingClientRect());
    const faults = labels.filter((a) => all.some((b) => covers(a, b))).map((a) => a.textContent);
    return labels.length ? faults : ["there are no labels"];
}"""


def chart(page):
    page.wait_for_function("document.querySelector('.map')?.chart?.bounds")
    return page.locator(".map")


def pixel(page, x, y):
    return chart(page).evaluate(_PIXEL, [x, y])


def tap(page, x, y):
    page.mouse.click(*pixel(page, x, y))


def token(page, name):
    return page.locator(f'.token[data-token="{name}"]:not(.in-hand)')


def tap_token(page, name):
    tap(page, *token(page, name).evaluate("(node) => node.thing.at"))


def drag(page, start, end):
    page.mouse.move(*pixel(page, *start))
    page.mouse.down()
    page.mouse.move(*pixel(page, *end), steps=4)
    page.mouse.up()


def label_faults(page):
    """The labels that cover a token or another label."""
    return chart(page).evaluate(_OVERLAPS)
