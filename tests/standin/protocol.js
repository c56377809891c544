// The automator's methods, carried out on the real pages.
const nodes = [];

function summary(page) {
  return { pageId: page.__wxWebviewId__, path: page.route, query: page.options };
}

function handleOf(node) {
  node.elementId ??= `e${nodes.push(node) - 1}`;
  const component = node.shadowRoot ? { nodeId: `n${node.elementId}` } : {};
  return { elementId: node.elementId, tagName: node.localName, ...component };
}

function first(found) {
  if (!found.length) throw Error("no such element");
  return found[0];
}

function byXpath({ document }, path) {
  const found = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, at) => handleOf(found.snapshotItem(at)));
}

// A query stops at a component's boundary, unless it starts from that component.
const bySelector = (root, selector) =>
  [...(root.shadowRoot ?? root).querySelectorAll(selector)].map(handleOf);
const follow = (root, path) => path.match(/[^.[\]]+/g).reduce((value, key) => value?.[key], root);

function enter(node, text) {
  node.value = text;
  node.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
}

const elementFunctions = {
  "input.input": enter,
  "textarea.input": enter,
  "switch.tap": (node) => (node.toggleAttribute("checked"), node.click()),
  "scroll-view.scrollTo": (node, x, y) => node.scrollTo(x, y),
  "scroll-view.scrollTop": (node) => node.scrollTop,
  "scroll-view.scrollLeft": (node) => node.scrollLeft,
  "scroll-view.scrollHeight": (node) => node.scrollHeight,
};

const methods = {
  "App.getCurrentPage": () => summary(stack.at(-1)),
  "App.getPageStack": () => ({ pageStack: stack.map(summary) }),
  "App.callWxMethod": ({ method, args }) => ({ result: wx[method](...args) }),
  "App.callFunction": async ({ functionDeclaration, args }) => ({
    result: await (0, eval)(`(${functionDeclaration})`)(...args),
  }),
  "Tool.native": ({ method }) => void devtools.modal?.({ confirm: method == "confirmModal" }),
  "Page.getElement": ({ selector }, { frame }) => first(bySelector(frame.document.body, selector)),
  "Page.getElements": ({ selector }, { frame }) => ({
    elements: bySelector(frame.document.body, selector),
  }),
  "Page.getElementByXpath": ({ selector }, { frame }) => first(byXpath(frame, selector)),
  "Page.getElementsByXpath": ({ selector }, { frame }) => ({ elements: byXpath(frame, selector) }),
  "Page.getData": ({ path }, { data }) => ({ data: path ? follow(data, path) : data }),
  "Page.getWindowProperties": ({ names }, { frame }) => ({
    properties: names.map((name) => follow(frame, name)),
  }),
  "Element.getElement": ({ selector }, node) => first(bySelector(node, selector)),
  "Element.getElements": ({ selector }, node) => ({ elements: bySelector(node, selector) }),
  "Element.tap": (_, node) => void (node.localName != "switch" && node.click()),
  "Element.callFunction": ({ functionName, args }, node) => {
    if (!functionName.startsWith(`${node.localName}.`)) throw Error(`${functionName} not exists`);
    return { result: elementFunctions[functionName](node, ...args) };
  },
  "Element.getDOMProperties": ({ names }, node) => ({ properties: names.map((name) => node[name]) }),
  "Element.getAttributes": ({ names }, node) => ({
    attributes: names.map((name) => node.getAttribute(name)),
  }),
  "Element.getOffset": (_, node) => {
    const { left, top } = node.getBoundingClientRect();
    return { left: left + topFrame().scrollX, top: top + topFrame().scrollY };
  },
  "Element.getWXML": ({ type }, node) => ({ wxml: node[`${type}HTML`] }),
};

function subjectOf(method, { pageId, elementId, nodeId }) {
  if (!/^(Page|Element)\./.test(method)) return null;
  const page = stack.find((page) => page.__wxWebviewId__ === pageId);
  if (!page) throw Error("page destroyed");
  if (page != stack.at(-1)) throw Error("page is not on top of page stack");
  if (method.startsWith("Page.")) return page;
  const node = nodes[elementId.slice(1)];
  if (!node?.isConnected || nodeId != handleOf(node).nodeId) throw Error("no such element");
  return node;
}

devtools.handle = async (method, params) => {
  try {
    if (!methods[method]) throw Error(`${method} unimplemented`);
    return { result: (await methods[method](params, subjectOf(method, params))) ?? {} };
  } catch ({ message }) {
    return { error: { message } };
  }
};
