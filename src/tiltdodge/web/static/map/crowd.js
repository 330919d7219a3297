// Tokens that would cover each other stand aside, each tied by a line to where it truly is.
// One that finds no room nearby stays in the heap until the viewer zooms in.
import { leaflet as L } from "nicegui-leaflet";

const APART = 28;
// A ship's arcs and course are read from its very place, so it gives way only when all but hidden.
const SHIPS_APART = 8;
const STEPS = [8, 16, 23, 30, 42, 56, 70];
// Straight away from whatever is in the way, and then ever further round to either side.
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((twelfths) => (twelfths * Math.PI) / 6);

function aside(at, neighbors, fits) {
  const other = neighbors.reduce((a, b) => (at.distanceTo(b) < at.distanceTo(a) ? b : a));
  const away = Math.atan2(at.y - other.y, at.x - other.x);
  for (const step of STEPS) {
    for (const turn of TURNS) {
      const spot = at.add([step * Math.cos(away + turn), step * Math.sin(away + turn)]).round();
      if (fits(spot) && clear(spot, neighbors)) return spot;
    }
  }
  return at;
}

const clear = (at, others, apart = APART) => others.every((other) => at.distanceTo(other) >= apart);

// Gives each piece its `shift`, in pixels. Picking one changes none, so no token moves under a finger.
export function spread(chart, inView) {
  const { map, setting } = chart;
  const pieces = [...chart.drawn.tokens.values()].filter(({ thing }) => !thing.role);
  // Routes and sight lines start from the one that is acting, so it keeps its place.
  pieces.sort((a, b) => /acting/.test(b.thing.looks) - /acting/.test(a.thing.looks));
  const floor = setting.bounded && L.bounds(chart.pixel(setting.frame.slice(0, 2)), chart.pixel(setting.frame.slice(2)));
  const taken = [], covered = [], ties = [];
  for (const item of pieces) {
    const at = chart.pixel(item.thing.at);
    item.shift = L.point(0, 0);
    if (clear(at, taken, /based/.test(item.thing.looks) ? APART : SHIPS_APART)) taken.push(at);
    else covered.push([item, at]);
  }
  for (const [item, at] of covered) {
    const neighbors = taken.filter((other) => at.distanceTo(other) < STEPS.at(-1) + APART + 1);
    const spot = aside(at, neighbors, (spot) => inView(spot) && (!floor || floor.contains(spot)));
    if (spot === at) continue;
    taken.push(spot);
    item.shift = spot.subtract(at);
    ties.push([at, spot].map((point) => map.containerPointToLatLng(point)));
  }
  for (const { layer, shift } of pieces) layer.getElement().style.translate = `${shift.x}px ${shift.y}px`;
  chart.ties.setLatLngs(ties);
}
