// Finds and touches elements by the rules of base library 2.30, in a page's ordinary, flat DOM.
// The newer dialect adds what is reported of DevTools 2.02.
const selectors = require("licia/selector");
const xpath = require("xpath");
const { classPrefix } = require("./components");

// A node keeps its id even after it has left the page.
const nodes = new Map();
const ids = new Map();

const isNewer = workbench.settings.dialect === "newer";
const domTag = (tag) => (tag === "page" ? "body" : `wx-${tag}`);
const isListed = (node) => /^(wx-|body$)/.test(node.localName);
const hostAround = (node) => node.parentElement?.closest("[is]");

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
  const component = root.closest?.("[is]")?.getAttribute("is");
  const rewritten = rewriteSelector(selector, component && classPrefix(component));
  const isByTag = (node) => node.hasAttribute("is") && rewritten.includes(node.localName);
  const found = [...root.querySelectorAll(rewritten)].filter(isListed);
  return found.filter((node) => !(isNewer && isByTag(node))).map(describe);
};

/** In the order that the library came upon them, which is not the document's. */
exports.byXpath = (document, path) => {
  const found = xpath.parse(rewriteXpath(path)).evaluate({ node: document, isHtml: true });
  return found.toUnsortedArray().filter(isListed).map(describe);
};

exports.offsetOf = (node) => {
  if (isNewer && hostAround(node)) return { left: 0, top: 0 };
  const { left, top } = node.getBoundingClientRect();
  const { scrollX, scrollY } = node.ownerDocument.defaultView;
  return { left: left + scrollX, top: top + scrollY };
};

/** Touches this very node: there is no hit test, so a handler further in is missed. */
exports.touch = (node, type, { touches = [], changedTouches = [] } = {}) => {
  const [pageX, pageY] = [node.offsetLeft + node.offsetWidth / 2, node.offsetTop + node.offsetHeight / 2];
  const orCentre = (given) => (given.length ? given : [{ identifier: 0, pageX, pageY }]);
  const event = new Event(type, { bubbles: true, cancelable: true });
  event.touches = type === "touchend" ? touches : orCentre(touches);
  event.changedTouches = orCentre(changedTouches);
  node.dispatchEvent(event);
};

exports.isNewer = isNewer;
