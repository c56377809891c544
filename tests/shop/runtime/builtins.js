// The built-in components. Tencent publishes none of theirs, so most are empty shells.
const controls = require("./controls");

const SHELLS = ["view", "text", "swiper-item", "icon"];

exports.STYLE = `
  html { height: 100%; scrollbar-width: none; }
  body { margin: 0; font-family: "Noto Sans CJK SC", sans-serif; user-select: none; }
  wx-view, wx-button { display: block; }
  wx-image { display: inline-block; background: center / cover no-repeat; }
  wx-swiper { display: flex; overflow: hidden; }
  wx-swiper-item {
    position: relative;
    flex: 0 0 100%;
    translate: calc(-100% * var(--current, 0));
    transition: translate 0.5s;
  }${controls.STYLE}`;

const nodeOf = (component) => component._exparserNode.$$;

const image = {
  properties: { src: String },
  lifetimes: {
    attached() {
      this.draw();
    },
  },
  observers: {
    src() {
      this.draw();
    },
  },
  methods: {
    draw() {
      nodeOf(this).setAttribute("src", this.data.src);
      const address = workbench.build.images[this.data.src];
      nodeOf(this).style.backgroundImage = address ? `url(${address})` : "";
    },
  },
};

const swiper = {
  properties: { autoplay: Boolean, interval: { type: Number, value: 5000 } },
  methods: {
    swipeTo(current) {
      nodeOf(this).style.setProperty("--current", current);
      this.triggerEvent("change", { current, source: "touch" });
    },
  },
  lifetimes: {
    attached() {
      if (!this.data.autoplay) return;
      const node = nodeOf(this);
      let current = 0;
      this.timer = setInterval(() => {
        current = (current + 1) % node.children.length;
        node.style.setProperty("--current", current);
      }, this.data.interval);
    },
    detached() {
      clearInterval(this.timer);
    },
  },
};

exports.register = (jComponent) => {
  const shells = Object.fromEntries(SHELLS.map((name) => [name, {}]));
  for (const [name, definition] of Object.entries({ ...shells, image, swiper, ...controls.definitions })) {
    jComponent.register({ id: name, tagName: `wx-${name}`, template: "<slot/>", ...definition });
  }
};
