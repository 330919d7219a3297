// The element of MapView (view.py). Leaflet is fetched only when a page has one.
import { h } from "vue";

const TOOLS = [
  ["Zoom in", "add", (chart) => chart.zoom(1)],
  ["Zoom out", "remove", (chart) => chart.zoom(-1)],
  ["Show everything", "fit_screen", (chart) => chart.fit(true)],
];

function styled() {
  const { imports } = JSON.parse(document.querySelector("script[type=importmap]").textContent);
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: `${imports["nicegui-leaflet/"]}leaflet/leaflet.css`,
  });
  document.head.prepend(link);
  return new Promise((done) => (link.onload = done));
}

export default {
  emits: ["gesture"],
  provide() {
    return { take: this.take };
  },
  created() {
    this.early = new Map();
  },
  async mounted() {
    const [{ Chart }] = await Promise.all([import("/static/map/chart.js"), styled()]);
    if (!this.$refs.world) return;
    const send = (kind, name, points, state = seen()) => this.$emit("gesture", state, { kind, name, points });
    this.chart = this.$el.chart = new Chart(this.$refs.world, this.$refs.readout, send);
    this.early.forEach((content, name) => this.chart.take(name, content));
  },
  beforeUnmount() {
    this.chart?.remove();
  },
  methods: {
    take(name, content) {
      this.chart ? this.chart.take(name, content) : this.early.set(name, content);
    },
    answered() {
      this.chart?.gestures.answered();
    },
  },
  render() {
    const tool = ([label, icon, act]) =>
      h("button", { class: "tool", type: "button", "aria-label": label, title: label, onClick: () => act(this.chart) }, [
        h("i", { class: "icon", "data-icon": icon, "aria-hidden": true }),
      ]);
    return h("div", { class: "map" }, [
      h("div", { ref: "world", role: "group", "aria-label": "Map" }),
      h("div", { class: "map-zoom" }, TOOLS.map(tool)),
      h("div", { ref: "readout", class: "map-readout" }),
      this.$slots.default?.(),
    ]);
  },
};
