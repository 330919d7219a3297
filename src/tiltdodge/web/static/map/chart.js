// Draws the layers of a scene (render/scene.py) on Leaflet. Names only ever become text nodes.
import { leaflet as L } from "nicegui-leaflet";
import { Gestures } from "./gestures.js";
import { Labels } from "./labels.js";

const GRID_PIXELS = 56;
const MOST_GLIDING = 25;
const SHOT_MS = 900;
// Each pane is a bitmap that the browser must scale as it zooms, so there are few.
const PANES = ["ground", "lines"];

export const place = ([x, y]) => L.latLng(y, x);

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Clockwise from the top of a token, for a share of the way round.
function arc(share, radius = 1.42) {
  const angle = 2 * Math.PI * share;
  return `M0 ${-radius}A${radius} ${radius} 0 ${+(share > 0.5)} 1 ${radius * Math.sin(angle)} ${-radius * Math.cos(angle)}`;
}

// Moving every token in each frame of a zoom is too slow, so they are scaled together until it ends.
const Token = L.Marker.extend({
  getEvents() {
    return { zoomend: this.update, viewreset: this.update };
  },
});

function scaleTokens(map) {
  const pane = map.createPane("tokens");
  pane.classList.add("leaflet-zoom-animated");
  let from;
  const stretch = ({ center = map.getCenter(), zoom = map.getZoom() }) => {
    if (!from) return;
    const scale = map.getZoomScale(zoom, from.zoom);
    const origin = map.project(center, zoom).subtract(map.getSize().divideBy(2)).add(map.layerPointToContainerPoint([0, 0]));
    L.DomUtil.setTransform(pane, from.origin.multiplyBy(scale).subtract(origin), scale);
  };
  map.on("zoomstart", () => (from ??= { zoom: map.getZoom(), origin: map.getPixelOrigin() }));
  map.on("zoom zoomanim", stretch);
  map.on("zoomend", () => ((from = null), (pane.style.transform = "")));
}

export function marker(token) {
  const { name, outline, heading = 0, health, role = "piece" } = token;
  const html = svg("svg", { viewBox: "-2 -2 4 4", "aria-hidden": true }, svg("circle", { class: "halo", r: 1.85 }), svg("circle", { class: "lift", cx: 0.5, cy: 0.65, r: 1.42 }), svg("circle", { class: "disc", r: 1.42 }));
  if (health !== undefined) html.append(svg("path", { class: "health", d: arc(Math.min(health, 0.999)) }));
  html.append(svg("polygon", { class: "body", points: outline, transform: `rotate(${heading})` }));
  const icon = L.divIcon({ html, className: `token ${role} ${token.looks}`, iconSize: null });
  const zIndexOffset = role === "spot" ? -2000 : /acting|picked|aimed/.test(token.looks) ? 1000 : 0;
  return new Token(place(token.at), { icon, pane: "tokens", interactive: false, keyboard: false, zIndexOffset }).on("add", ({ target }) => {
    const node = target.getElement();
    node.dataset.token = name;
    if (role !== "piece") return;
    node.tabIndex = 0;
    node.setAttribute("role", "button");
    node.setAttribute("aria-label", `${name} on the map`);
    node.setAttribute("aria-description", [token.caption, token.drags && "arrow keys move it"].filter(Boolean).join(", "));
  });
}

// Each wall swept toward the south-east. All wind one way, so that overlaps do not cancel.
function shadows(shapes) {
  return shapes.flatMap(({ points, shadow }) =>
    !shadow ? [] : points.map((from, index) => {
      const to = points[(index + 1) % points.length];
      const [a, b] = to[0] - from[0] + to[1] - from[1] > 0 ? [from, to] : [to, from];
      return [[a, b, [b[0] + shadow, b[1] - shadow], [a[0] + shadow, a[1] - shadow]].map(place)];
    }),
  );
}

export class Chart {
  constructor(world, readout, send) {
    this.calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.map = L.map(world, {
      crs: L.CRS.Simple, center: [0, 0], zoom: 0, minZoom: -14, maxZoom: 9, zoomSnap: 0, zoomDelta: 0.75, wheelPxPerZoomLevel: 90,
      zoomControl: false, attributionControl: false, doubleClickZoom: false, boxZoom: false, trackResize: false,
      zoomAnimation: !this.calm, markerZoomAnimation: false, inertia: !this.calm,
    });
    PANES.forEach((name, index) => (this.map.createPane(name).style.zIndex = 301 + index));
    scaleTokens(this.map);
    this.renderer = Object.fromEntries(PANES.map((pane) => [pane, L.svg({ pane, padding: 0.25 })]));
    this.drawn = { ground: new Map(), lines: new Map(), tokens: new Map(), plan: new Map() };
    this.setting = { frame: [0, 0, 1, 1], unit: "" };
    this.readout = readout;
    this.floor = this.path(L.polygon, [], "floor", "ground");
    this.grid = this.path(L.polyline, [], "grid", "ground");
    this.shade = this.path(L.polygon, [], "shadow", "ground", { fillRule: "nonzero" });
    this.ties = this.path(L.polyline, [], "tie", "lines");
    this.labels = new Labels(this);
    this.gestures = new Gestures(this, send);
    this.map.on("dragstart zoomstart keydown", () => (this.roaming ||= !this.fitting));
    this.map.on("moveend", () => (this.rule(), this.labels.arrange()));
    this.sizes = new ResizeObserver(() => this.fit());
    this.sizes.observe(world);
  }

  remove() {
    this.sizes.disconnect();
    this.map.remove();
  }

  path(make, at, className, pane, more = {}) {
    return make(at, { className, renderer: this.renderer[pane], interactive: false, ...more }).addTo(this.map);
  }

  pixel(at) {
    return this.map.latLngToContainerPoint(place(at));
  }

  // Where a token is drawn, which in a crowd is beside its place.
  shown({ thing, shift }) {
    return this.pixel(thing.at).add(shift ?? [0, 0]);
  }

  things() {
    return Object.values(this.drawn).flatMap((layer) => [...layer.values()]);
  }

  take(name, content) {
    if (name === "setting") this.settle(content);
    else if (name === "picture") this.paper(content);
    else if (name === "shots") this.fire(content);
    else this.draw(name, content);
  }

  settle(setting) {
    const before = this.setting;
    this.setting = setting;
    this.map.getContainer().dataset.pointer = setting.pointer;
    if (setting.pointer !== before.pointer) this.gestures.reset();
    if (String(setting.frame) === String(before.frame)) return;
    const [west, south, east, north] = setting.frame;
    this.bounds = L.latLngBounds([south, west], [north, east]);
    this.floor.setLatLngs(setting.bounded ? [[south, west], [south, east], [north, east], [north, west]] : []);
    this.fit(setting.bounded, setting.opening);
  }

  paper(backdrop) {
    this.picture?.remove();
    this.map.getContainer().classList.toggle("papered", Boolean(backdrop));
    if (!backdrop) return;
    const [address, [west, south, east, north]] = backdrop;
    this.picture = L.imageOverlay(address, [[south, west], [north, east]], { pane: "tilePane" }).addTo(this.map);
  }

  zoom(way) {
    this.map.setZoom(this.map.getZoom() + way * this.map.options.zoomDelta);
  }

  // The view follows the frame, or a part of it, until the viewer has chosen their own.
  fit(anew = false, part = null) {
    if (anew) [this.roaming, this.part] = [false, part && L.latLngBounds([part[1], part[0]], [part[3], part[2]])];
    this.fitting = true;
    this.map.invalidateSize({ animate: false });
    const foot = parseInt(getComputedStyle(this.map.getContainer()).getPropertyValue("--foot"));
    const margins = { paddingTopLeft: [8, 8], paddingBottomRight: [8, foot] };
    if (this.bounds && !this.roaming && this.map.getSize().y > 32 + foot) this.map.fitBounds(this.part ?? this.bounds, { animate: false, ...margins });
    this.fitting = false;
  }

  // Whoever is to act is brought into view.
  follow(tokens) {
    const actor = tokens.find(({ looks }) => /acting/.test(looks)), now = actor && `${actor.name} ${actor.at}`;
    if (actor && now !== this.followed && !this.map.getBounds().contains(place(actor.at))) {
      this.roaming = true;
      this.map.panInside(place(actor.at), { padding: [90, 90], animate: !this.calm });
    }
    this.followed = now;
  }

  // What has not changed is left alone, and a token that is redrawn keeps the focus.
  draw(name, things) {
    const before = this.drawn[name];
    const now = (this.drawn[name] = new Map(things.map((thing) => [JSON.stringify(thing), { thing }])));
    const focus = this.map.getContainer().querySelector(".token:focus")?.dataset.token;
    for (const [key, old] of before) now.has(key) ? now.set(key, old) : (old.layer.remove(), old.label?.remove());
    for (const item of now.values()) {
      if (item.layer) continue;
      item.layer = item.thing.outline ? marker(item.thing).addTo(this.map) : this.shape(item.thing, name === "ground" ? name : "lines");
      item.layer.getElement().thing = item.thing;
      if (focus && item.thing.name === focus) item.layer.getElement().focus({ preventScroll: true });
    }
    // Later shapes lie on top, also after an earlier one was redrawn.
    if (name === "ground") now.forEach(({ layer }) => layer.bringToFront());
    if (name === "tokens") this.follow(things);
    // On a crowded map, a step of zoom is taken at once.
    this.map.options.zoomAnimationThreshold = this.drawn.tokens.size > MOST_GLIDING ? 0 : 4;
    if (name === "ground") this.shade.setLatLngs(shadows(things));
    this.labels.arrange();
  }

  shape({ looks, points, open, radius, name }, pane) {
    const className = `shape ${looks} ${name ? "named" : ""}`;
    if (radius) return this.path(L.circle, place(points[0]), className, pane, { radius });
    return this.path(open ? L.polyline : L.polygon, points.map(place), className, pane);
  }

  rule() {
    const { bounded, frame, unit } = this.setting;
    const least = GRID_PIXELS / 2 ** this.map.getZoom();
    const decade = 10 ** Math.floor(Math.log10(least));
    // Inches go by sixes, as the fleet's ranges do.
    this.step = unit === '"' ? 6 * 2 ** Math.ceil(Math.log2(least / 6)) : [1, 2, 5, 10].map((n) => n * decade).find((n) => n >= least);
    const view = this.map.getBounds().pad(0.25);
    const [west, south, east, north] = [view.getWest(), view.getSouth(), view.getEast(), view.getNorth()].map(
      (edge, index) => (bounded ? Math[index < 2 ? "max" : "min"](edge, frame[index]) : edge),
    );
    const rules = [];
    for (let x = Math.ceil(west / this.step) * this.step; x <= east; x += this.step) rules.push([[south, x], [north, x]]);
    for (let y = Math.ceil(south / this.step) * this.step; y <= north; y += this.step) rules.push([[y, west], [y, east]]);
    this.grid.setLatLngs(rules);
    this.read();
  }

  read(at, about) {
    const where = at?.map((figure) => figure.toFixed(this.step < 25 && this.setting.unit === '"' ? 1 : 0)).join(", ");
    this.readout.textContent = [`Grid ${+this.step?.toPrecision(3)}${this.setting.unit}`, where, about].filter(Boolean).join(" · ");
  }

  // Those that were fired before the page opened are only noted.
  fire(shots) {
    const fresh = this.fired && !this.calm ? shots.filter(({ id }) => !this.fired.has(id)) : [];
    this.fired = new Set(shots.map(({ id }) => id));
    fresh.forEach((shot, index) => setTimeout(() => this.streak(shot), (index * SHOT_MS) / Math.max(3, fresh.length / 2)));
  }

  streak({ looks, start: [x, y], end: [toX, toY], count }) {
    for (let missile = 0; missile < count; missile++) {
      const bow = ((missile - (count - 1) / 2) / count) * 0.9;
      const points = Array.from({ length: 17 }, (_, step) => {
        const along = step / 16, out = bow * along * (1 - along);
        return place([x + (toX - x) * along - (toY - y) * out, y + (toY - y) * along + (toX - x) * out]);
      });
      const line = this.path(L.polyline, points, `shot ${looks}`, "lines", { smoothFactor: 0 });
      line.getElement().setAttribute("pathLength", 1);
      setTimeout(() => line.remove(), SHOT_MS);
    }
  }
}
