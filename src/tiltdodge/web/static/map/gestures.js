// Turns the mouse, fingers and keys into the gestures of view.py. Leaflet pans and zooms.
import { leaflet as L } from "nicegui-leaflet";
import { marker, place } from "./chart.js";

const REACH = { mouse: 17, touch: 26 };
const SLIP = 6;
const SPOT_YIELDS = 8;
const DRAG_MS = 120;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Gestures {
  constructor(chart, send) {
    Object.assign(this, { chart, map: chart.map, send, corners: [] });
    this.outline = chart.path(L.polygon, [], "outline", "lines");
    const world = (this.world = this.map.getContainer());
    world.addEventListener("pointerdown", (event) => this.down(event), true);
    world.addEventListener("pointermove", (event) => this.move(event));
    world.addEventListener("pointerup", (event) => this.up(event));
    world.addEventListener("pointercancel", () => this.reset());
    world.addEventListener("pointerleave", () => chart.read());
    world.addEventListener("keydown", (event) => this.key(event), true);
    world.addEventListener("keyup", () => world.classList.add("keyed"));
    // Also where a screen reader's click arrives, with no pointer.
    world.addEventListener("click", ({ target, detail }) => !detail && target.thing?.at && this.pick(target.thing));
  }

  get drawing() {
    return this.chart.setting.pointer === "draw";
  }

  at(event) {
    const { lng, lat } = this.map.mouseEventToLatLng(event);
    return [lng, lat];
  }

  // The nearest, not the topmost. Of several at one spot, each tap takes the next.
  nearest(event) {
    if (event.target.closest(".map-label")?.thing) return event.target.closest(".map-label").thing;
    const point = this.map.mouseEventToContainerPoint(event), reach = REACH[event.pointerType] ?? REACH.touch;
    const near = this.chart.things().filter(({ thing }) => thing.outline && thing.role !== "ghost")
      .map((item) => ({ token: item.thing, at: this.chart.shown(item) }))
      .map(({ token, at }) => ({ token, at, gap: at.distanceTo(point) + (token.role === "spot") * SPOT_YIELDS }))
      .filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap);
    const stack = near.filter(({ token, at }) => token.role === near[0].token.role && at.distanceTo(near[0].at) < 2).map(({ token }) => token);
    this.inReach = stack.find(({ drags, looks }) => drags && /picked/.test(looks)) ?? stack.find(({ drags, looks }) => drags && /acting/.test(looks)) ?? stack.find(({ drags }) => drags);
    return stack[(stack.findIndex(({ name }) => name === this.picked) + 1) % stack.length];
  }

  down(event) {
    this.world.classList.remove("keyed");
    if (!event.isPrimary || event.button) return this.release();
    this.inReach = null;
    const token = this.drawing ? null : this.nearest(event), held = this.inReach;
    this.press = { token, held, shape: event.target.thing, x: event.clientX, y: event.clientY, at: this.at(event), seen: seen() };
    if (!held && !this.drawing) return;
    this.map.dragging.disable();
    this.world.setPointerCapture(event.pointerId);
  }

  move(event) {
    const { press } = this, at = this.at(event);
    if (!event.isPrimary) return;
    if (press) press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLIP;
    if (press?.moved && press.held) this.carry(press.held, at, press.seen);
    else if (this.drawing) this.outline.setLatLngs((press?.moved && !this.corners.length ? box(press.at, at) : [...this.corners, at]).map(place));
    if (press) return void ((press.held || this.drawing) && this.chart.read(at));
    const token = this.drawing ? null : this.nearest(event);
    this.world.classList.toggle("over-token", Boolean(token));
    this.chart.read(at, token ? [token.name, token.caption].filter(Boolean).join(" ") : event.target.thing?.about);
  }

  up(event) {
    const { press } = this, at = this.at(event);
    if (!press) return;
    this.release();
    if (press.moved && press.held) this.send("drop", press.held.name, [at], press.seen);
    else if (press.moved && this.drawing && !this.corners.length) this.finish(box(press.at, at));
    else if (press.moved) return;
    else if (this.drawing) this.corner(at);
    // The second half of a double click would land on what no one has read.
    else if (event.timeStamp - this.tapped?.time < 350 && Math.hypot(press.x - this.tapped.x, press.y - this.tapped.y) < SLIP) return;
    else if (press.token && press.token.role !== "ghost") this.pick(press.token);
    else this.send("point", press.shape?.name ?? "", [at]);
    this.tapped = { time: event.timeStamp, x: press.x, y: press.y };
  }

  pick({ name, at }) {
    this.picked = name;
    this.send("pick", name, [at]);
  }

  // A tap on the first corner, or on the last again, closes the outline.
  corner(at) {
    const onto = (corner) => corner && this.chart.pixel(corner).distanceTo(this.chart.pixel(at)) < 2 * SLIP;
    if (!onto(this.corners[0]) && !onto(this.corners.at(-1))) this.corners.push(at);
    else if (this.corners.length > 2) return this.finish(this.corners);
    this.outline.setLatLngs(this.corners.map(place));
  }

  finish(corners) {
    this.reset();
    this.send("draw", "", corners);
  }

  // The token follows at once. The server is asked what it would mean only as fast as it answers.
  carry(token, at, state) {
    this.hand ??= { token, state, layer: marker({ ...token, role: "ghost", looks: `${token.looks} in-hand` }).addTo(this.map) };
    Object.assign(this.hand, { at, unsent: true }).layer.setLatLng(place(at));
    this.ask();
  }

  ask() {
    const { hand } = this;
    if (!hand?.unsent || this.asking) return;
    [this.asking, hand.unsent] = [true, false];
    this.send("drag", hand.token.name, [hand.at], hand.state);
  }

  answered() {
    setTimeout(() => ((this.asking = false), this.ask()), DRAG_MS);
  }

  release() {
    this.hand?.layer.remove();
    this.press = this.hand = null;
    this.map.dragging.enable();
  }

  reset() {
    this.release();
    this.outline.setLatLngs((this.corners = []));
  }

  // On a token, arrows carry it and Enter lets go. On the map, they pan, and Enter taps its middle.
  key(event) {
    const token = event.target.thing, arrow = ARROWS[event.key], { hand } = this;
    const { lng, lat } = this.map.getCenter();
    if (arrow && token?.drags) {
      const step = this.chart.step / (event.shiftKey ? 1 : 5), [x, y] = hand?.at ?? token.at;
      this.carry(token, [x + arrow[0] * step, y + arrow[1] * step], seen());
    } else if (event.key === "Escape") {
      this.reset();
      this.send("cancel", "", [[lng, lat]]);
    } else if (!["Enter", " "].includes(event.key)) {
      return;
    } else if (hand) {
      this.release();
      this.send("drop", hand.token.name, [hand.at], hand.state);
    } else if (token) {
      this.pick(token);
    } else if (this.drawing) {
      this.corner([lng, lat]);
    } else {
      const { x, y, width, height } = this.world.getBoundingClientRect();
      this.send("point", document.elementFromPoint(x + width / 2, y + height / 2)?.thing?.name ?? "", [[lng, lat]]);
    }
    event.preventDefault();
    event.stopPropagation();
  }
}

const box = ([x, y], [toX, toY]) => [[x, y], [toX, y], [toX, toY], [x, toY]];
