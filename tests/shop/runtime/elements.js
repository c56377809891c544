// Finds and taps elements by the rules of base library 2.30, in a page's ordinary, flat DOM.
const selectors = require("licia/selector");
const xpath = require("xpath");
const { classPrefix } = require("./components");

// A node keeps its id even after it has left the page.
const nodes = new Map();
const ids = new Map();

const domTag = (tag) => (tag === "page" ? "body" : `wx-${tag}`);

/** Only classes and ids are scoped. `*` becomes `wx-*`, which the browser then refuses. */
function rewriteSelector(selector, prefix) {
  const groups = selectors.parse(selector);
  for (const token of groups.flat()) {
    if (token.type === "tag") token.value = domTag(token.value);
    if (prefix && ["class", "id"].includes(token.type)) token.value = `${prefix}--${token.value}`;
  }
  return selectors.stringify(groups);
}

function rewriteXpath(path) {
  const literalOrTag = /"[^"]*"|'[^']*'|(?<=\/|::)([a-z][\w-]*)(?![\w-]|\(|::)/g;
  return path.replace(literalOrTag, (whole, tag) => (tag ? domTag(tag) : whole));
}

function describe(node) {
  if (!ids.has(node)) {
    ids.set(node, String(ids.size + 1));
    nodes.set(ids.get(node), node);
  }
  const elementId = ids.get(node);
  const tagName = node.localName === "body" ? "page" : node.localName.replace(/^wx-/, "");
  return { elementId, tagName, ...(node.hasAttribute("is") && { nodeId: `n${elementId}` }) };
}

exports.nodeOf = (elementId) => {
  if (!nodes.has(elementId)) throw new Error("element destroyed");
  return nodes.get(elementId);
};

exports.bySelector = (root, selector) => {
  const component = root.getAttribute?.("is");
  const rewritten = rewriteSelector(selector, component && classPrefix(component));
  return [...root.querySelectorAll(rewritten)].map(describe);
};

/** In the order that the library came upon them, which is not the document's. */
exports.byXpath = (document, path) => {
  const found = xpath.parse(rewriteXpath(path)).evaluate({ node: document, isHtml: true });
  const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
  return found.toUnsortedArray().filter(isElement).map(describe);
};

exports.offsetOf = (node) => {
  const { left, top } = node.getBoundingClientRect();
  const { scrollX, scrollY } = node.ownerDocument.defaultView;
  return { left: left + scrollX, top: top + scrollY };
};

/** Touches this very node: there is no hit test, so a handler further in is missed. */
exports.tap = (node) => {
  const { left, top } = exports.offsetOf(node);
  const centre = { pageX: left + node.offsetWidth / 2, pageY: top + node.offsetHeight / 2 };
  const finger = new Touch({ identifier: 0, target: node, ...centre });
  const send = (type, touches) =>
    node.dispatchEvent(new TouchEvent(type, { bubbles: true, touches, changedTouches: [finger] }));
  send("touchstart", [finger]);
  send("touchend", []);
};
