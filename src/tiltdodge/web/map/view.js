// The element of MapView (view.py). Leaflet is fetched only once there is something to draw.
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

// A panel cannot hold an element, so it draws one of these, and the page's map moves in.
let lodger;
const lodge = () => lodger && document.querySelector("map-slot")?.append(lodger);
customElements.define("map-slot", class extends HTMLElement {
  connectedCallback() {
    lodge();
  }
});

export default {
  props: ["uploader"],
  emits: ["gesture"],
  provide() {
    return { take: this.take };
  },
  created() {
    this.early = new Map();
  },
  mounted() {
    lodger = this.$el;
    lodge();
    if (!this.uploader) return;
    const uploader = () => getElement(this.uploader).$refs.qRef;
    document.addEventListener("click", ({ target }) => target.closest("[data-map-file]") && uploader().pickFiles());
    this.$el.addEventListener("dragover", (event) => event.preventDefault());
    this.$el.addEventListener("drop", (event) => {
      event.preventDefault();
      uploader().addFiles([...event.dataTransfer.files].slice(0, 1));
    });
  },
  beforeUnmount() {
    this.chart?.remove();
  },
  methods: {
    async load() {
      const [{ Chart }] = await Promise.all([import("/static/map/chart.js"), styled()]);
      if (!this.$refs.world) return;
      const send = (kind, name, points, state = seen()) => this.$emit("gesture", state, { kind, name, points });
      this.chart = this.$el.chart = new Chart(this.$refs.world, this.$refs.readout, send);
      this.early.forEach((content, name) => this.chart.take(name, content));
    },
    take(name, content) {
      this.loading ??= this.load();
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
