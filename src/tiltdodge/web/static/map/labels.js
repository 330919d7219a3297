// Places labels so that none covers a token or another label, and none can be taken for a neighbor's.
// One that has no such place shrinks to a badge on its token, until the viewer zooms in.
import { spread } from "./crowd.js";

const TOKEN = 14;
const WAYS = [[1, 0], [-1, 0], [0, 1], [0, -1], [0.8, 0.8], [-0.8, 0.8], [0.8, -0.8], [-0.8, -0.8]];
// The nearest ring stands beside its token. The others are tied to it by a leader.
const SPOTS = [TOKEN + 3, 34, 52, 70, 88].flatMap((out, ring) => WAYS.slice(0, ring ? 8 : 4).map(([x, y]) => ({ x, y, out, tied: ring > 0 })));

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const gap = (box, { x, y }) => Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
const about = ({ x, y }, width, height) => ({ left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 });

// A leader that runs over another token is harder to follow.
function crosses(from, to, token) {
  const [dx, dy, x, y] = [to.x - from.x, to.y - from.y, token.x - from.x, token.y - from.y];
  const length = Math.hypot(dx, dy), along = (x * dx + y * dy) / length;
  return along > 3 && along < length + 6 && Math.abs(x * dy - y * dx) / length < 10;
}

// A leader as small boxes along it, so that it strikes out no name.
function dots(from, { x, y, out }) {
  const along = (step) => TOKEN + 4 + 8 * step;
  return Array.from({ length: Math.ceil((out - along(0)) / 8) }, (_, step) => about({ x: from.x + x * along(step), y: from.y + y * along(step) }, 2, 2));
}

// "Pod 3" is "3", and "Anvil" is "An".
const badge = (name) => name.match(/\d{1,3}$/)?.[0] ?? [...name].slice(0, 2).join("");

const rank = ({ thing }) => (/acting|picked|aimed/.test(thing.looks) ? 0 : thing.alarm ? 1 : thing.role ? 3 : 2);

function tag(name, className, ...content) {
  const node = Object.assign(document.createElement(name), { className });
  node.append(...content.filter(Boolean));
  return node;
}

function label(thing) {
  const { name, caption, alarm, looks, outline, role } = thing;
  if (!outline) return thing.label && tag("div", `map-label note ${looks}`, thing.label);
  if (role === "spot" || !name) return null;
  const words = [tag("b", "", name), caption && tag("span", "", caption), alarm && tag("em", "", alarm)];
  return Object.assign(tag("div", `map-label ${role ?? "piece"} ${looks}`, tag("i", "leader"), ...words), { thing });
}

export class Labels {
  constructor(chart) {
    this.chart = chart;
    this.pane = chart.map.createPane("labels");
    this.pane.classList.add("leaflet-zoom-hide");
    this.pane.setAttribute("aria-hidden", true);
    this.last = new Map();
    chart.map.on("zoomstart", () => this.pane.classList.add("zooming"));
    document.fonts.addEventListener("loadingdone", () => (chart.things().forEach((item) => (item.size = null)), this.arrange()));
  }

  arrange() {
    this.due ??= requestAnimationFrame(() => ((this.due = null), this.layOut()));
  }

  layOut() {
    this.pane.classList.remove("zooming");
    const { chart } = this, items = chart.things(), view = chart.map.getSize();
    for (const item of items) if (item.label === undefined && (item.label = label(item.thing) || null)) this.pane.append(item.label);
    const labelled = items.filter((item) => item.label);
    for (const item of labelled) if (!item.size?.[1]) item.size = [item.label.offsetWidth + 2, item.label.offsetHeight];
    const tokens = items.filter(({ thing }) => thing.outline && thing.role !== "spot");
    const taken = [];
    const world = chart.map.getContainer(), corner = world.getBoundingClientRect();
    for (const control of world.parentNode.children) {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      if (control !== world) taken.push({ left: left - corner.x, right: right - corner.x, top: top - corner.y, bottom: bottom - corner.y });
    }
    const free = (box) => box.left >= 0 && box.top >= 0 && box.right <= view.x && box.bottom <= view.y && !taken.some((other) => overlap(box, other));
    spread(chart, (at) => free(about(at, 2 * TOKEN, 2 * TOKEN)));
    for (const item of tokens) taken.push(about((item.at = chart.shown(item)), 2 * TOKEN, 2 * TOKEN));
    const words = [];
    const origin = chart.map.containerPointToLayerPoint([0, 0]);
    const put = (item, box) => {
      item.label.classList.toggle("placed", Boolean(box));
      if (!box) return;
      taken.push(box, ...(box.leader ?? []));
      words.push(box);
      item.label.style.translate = `${Math.round(box.left + origin.x)}px ${Math.round(box.top + origin.y)}px`;
    };
    // Objectives name zones, and a zone's label has few places to choose from.
    const shapes = labelled.filter(({ thing }) => !thing.outline).reverse().sort((a, b) => rank(a) - rank(b));
    const isZone = ({ thing }) => /zone/.test(thing.looks), inside = (item) => put(item, this.within(item).find(free));
    shapes.filter(isZone).forEach(inside);
    const named = tokens.filter((item) => item.label).sort((a, b) => rank(a) - rank(b));
    for (const item of named) put(item, this.beside(item, tokens, free, words));
    // From the middle of a crowd, a leader has no way out but over a neighbor.
    const placed = ({ label }) => label.classList.contains("placed");
    for (const item of named) if (!placed(item)) put(item, this.beside(item, tokens, free, words, true));
    for (const item of named) item.layer.getElement().dataset.badge = placed(item) ? "" : badge(item.thing.name);
    shapes.filter((item) => !isZone(item)).forEach(inside);
  }

  beside(item, tokens, free, words, hemmedIn = false) {
    const { at, size: [width, height], thing } = item, last = this.last.get(thing.name);
    for (const spot of last && !last.tied ? [last, ...SPOTS] : SPOTS) {
      const end = { x: at.x + spot.x * spot.out, y: at.y + spot.y * spot.out };
      const box = about({ x: end.x + (Math.sign(spot.x) * width) / 2, y: end.y + (Math.sign(spot.y) * height) / 2 }, width, height);
      const rival = (other) => (spot.tied ? !hemmedIn && crosses(at, end, other.at) : other !== item && gap(box, other.at) < spot.out + 3);
      if (!free(box) || tokens.some(rival)) continue;
      box.leader = spot.tied ? dots(at, spot) : [];
      if (box.leader.some((dot) => words.some((other) => overlap(dot, other)))) continue;
      this.last.set(thing.name, spot);
      item.label.classList.toggle("tied", spot.tied);
      const length = spot.tied ? Math.hypot(spot.x, spot.y) * spot.out - TOKEN + 3 : 0;
      item.label.firstChild.style.cssText = `left:${end.x - box.left}px;top:${end.y - box.top}px;width:${length}px;rotate:${Math.atan2(-spot.y, -spot.x)}rad`;
      return box;
    }
  }

  // A circle's label stands on its rim, a line's at its middle, and a polygon's inside it, if it fits.
  within({ thing: { points, radius, open }, size: [width, height], layer }) {
    const { chart } = this;
    if (radius) {
      const [x, y] = points[0];
      return [...WAYS].reverse().map(([a, b]) => about(chart.pixel([x + (a * radius) / Math.hypot(a, b), y - (b * radius) / Math.hypot(a, b)]), width, height));
    }
    const bounds = layer.getBounds();
    const [low, high] = [bounds.getNorthWest(), bounds.getSouthEast()].map((corner) => chart.map.latLngToContainerPoint(corner));
    const fits = open || (high.x - low.x >= width && high.y - low.y >= height);
    const middle = low.add(high).divideBy(2), at = (y) => ({ x: middle.x, y });
    const spots = fits ? [middle] : [];
    // A zone that is too small for its label has it above or below.
    if (/zone/.test(layer.options.className)) {
      if (fits) spots.unshift(at(low.y + height));
      spots.push(at(low.y - height / 2), at(high.y + height / 2));
    }
    return spots.map((spot) => about(spot, width, height));
  }
}
