// The form controls and the scroll-view. As in the real ones, plain HTML inside does the drawing.
const exparser = require("miniprogram-exparser");

exports.STYLE = `
  wx-input, wx-textarea, wx-picker, wx-slider, wx-scroll-view,
  wx-checkbox-group, wx-radio-group { display: block; }
  wx-input, wx-textarea { min-height: 24px; }
  wx-scroll-view { overflow: auto; scrollbar-width: none; }
  wx-switch, wx-checkbox, wx-radio, wx-icon { display: inline-block; vertical-align: middle; }
  .drawn-hint { color: #aaa; }
  .drawn-switch, .drawn-checkbox, .drawn-radio { width: 20px; height: 20px; background: #ddd; }
  .drawn-switch { width: 44px; border-radius: 10px; }
  .drawn-radio { border-radius: 50%; }
  .drawn-on, .drawn-slider { background: #2f7d5b; }
  .drawn-slider { height: 6px; margin: 9px 0; }`;

const nodeOf = (control) => control._exparserNode.$$;
const controlOf = (node) => exparser.Element.getMethodCaller(node.__wxElement);

/** `draw` gets the inner element whenever the data change. */
function drawn(properties, draw, methods = {}, attached = () => {}) {
  function redraw() {
    const node = nodeOf(this);
    this.inner ??= node.insertBefore(node.ownerDocument.createElement("div"), node.firstChild);
    draw(this.inner, this.data, node);
  }
  return {
    properties: { ...properties, disabled: Boolean },
    lifetimes: {
      attached() {
        redraw.call(this);
        attached.call(this);
      },
    },
    observers: { "**": redraw },
    methods,
  };
}

const field = () =>
  drawn(
    { value: String, placeholder: String, password: Boolean },
    (inner, { value, placeholder, password }, node) => {
      node.setAttribute("placeholder", placeholder);
      inner.className = value ? "" : "drawn-hint";
      inner.textContent = (password ? "•".repeat(value.length) : value) || placeholder;
    },
    {
      input(value) {
        this.setData({ value });
        this.triggerEvent("input", { value, cursor: value.length });
      },
    },
  );

const drawToggle = (kind) => (inner, { checked }) => {
  inner.className = `drawn-${kind} ${checked ? "drawn-on" : ""}`;
};

function member(kind) {
  const methods = {
    toggle() {
      const group = nodeOf(this).closest(`wx-${kind}-group`);
      const members = [...group.querySelectorAll(`wx-${kind}`)].map(controlOf);
      const checked = kind === "radio" || !this.data.checked;
      if (kind === "radio") members.forEach((one) => one.setData({ checked: false }));
      this.setData({ checked });
      const values = members.filter((one) => one.data.checked).map((one) => one.data.value);
      controlOf(group).triggerEvent("change", { value: kind === "radio" ? values[0] : values });
    },
  };
  return drawn({ value: String, checked: Boolean }, drawToggle(kind), methods, function () {
    const node = nodeOf(this);
    (node.closest("wx-label") ?? node).__wxElement.addListener("tap", () => this.toggle());
  });
}

exports.definitions = {
  input: field(),
  textarea: field(),
  checkbox: member("checkbox"),
  radio: member("radio"),
  "checkbox-group": {},
  "radio-group": {},
  label: {},
  button: { properties: { disabled: Boolean } },
  picker: { properties: { mode: String, range: Array, rangeKey: String, disabled: Boolean } },

  // A touch does nothing to these two, whose handlers are on elements that no client can name.
  switch: drawn({ checked: Boolean }, drawToggle("switch"), {
    tap() {
      this.setData({ checked: !this.data.checked });
      this.triggerEvent("change", { value: this.data.checked });
    },
  }),
  slider: drawn(
    { value: Number, min: Number, max: { type: Number, value: 100 } },
    (inner, { value, min, max }) => {
      inner.className = "drawn-slider";
      inner.style.width = `${(100 * (value - min)) / (max - min)}%`;
    },
    {
      slideTo(value) {
        this.setData({ value });
        this.triggerEvent("change", { value });
      },
    },
  ),

  "scroll-view": {
    methods: {
      scrollTo(left, top) {
        nodeOf(this).scrollTo(left, top);
      },
      scrollTop() {
        return nodeOf(this).scrollTop;
      },
      scrollLeft() {
        return nodeOf(this).scrollLeft;
      },
    },
  },
};

exports.controlOf = controlOf;
