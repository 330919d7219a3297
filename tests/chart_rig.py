"""A hand on the map of a page. Places are in the map's own units."""

_PIXEL = """(node, at) => {
    node.scrollIntoView({ block: "nearest" });
    node.chart.fit();
    const [corner, pixel] = [node.firstChild.getBoundingClientRect(), node.chart.pixel(at)];
    return [corner.x + pixel.x, corner.y + pixel.y];
}"""
_DRAWN_AT = """async (node) => {
    const { map } = node.closest(".map").chart, name = node.dataset.token;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const now = document.querySelector(`.token[data-token="${name}"]`);
    const { x, y, width, height } = now.getBoundingClientRect();
    const at = map.mouseEventToLatLng({ clientX: x + width / 2, clientY: y + height / 2 });
    return [at.lng, at.lat];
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


def drawn_at(page, name):
    """In a crowd, that is beside the unit's own place."""
    pixel(page, 0, 0)
    return token(page, name).evaluate(_DRAWN_AT)


def tap_token(page, name):
    tap(page, *drawn_at(page, name))


def drag(page, start, end):
    page.mouse.move(*pixel(page, *start))
    page.mouse.down()
    page.mouse.move(*pixel(page, *end), steps=4)
    page.mouse.up()


def label_faults(page):
    """The labels that cover a token or another label."""
    return chart(page).evaluate(_OVERLAPS)
