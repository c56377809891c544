// The automator's methods, as base library 2.30 answers them, or as DevTools 2.02 is said to.
const elements = require("./elements");
const { controlOf } = require("./controls");
const { pressNative } = require("./dialogs");
const { emit } = require("./link");
const { stack } = require("./router");
const { wx } = require("./wx");

const { isNewer, touch } = elements;
const summary = (page) => ({ pageId: page.id, path: page.route, query: page.query });
const follow = (root, path) => path.match(/[^.[\]]+/g).reduce((value, key) => value?.[key], root);

function first(found) {
  if (!found.length) throw new Error("no such element");
  return found[0];
}

function callWxMethod({ method, args }) {
  if (!wx[method]) throw new Error(`wx.${method} not exists`);
  if (method.endsWith("Sync")) return { result: wx[method](...args) };
  return new Promise((resolve, reject) => {
    wx[method]({
      ...args[0],
      success: (result) => resolve({ result }),
      fail({ errMsg }) {
        reject(new Error(isNewer ? "Uncaught [object Object]" : errMsg.replace(`${method}:fail `, "")));
      },
    });
  });
}

/** The text is cut at its outer braces and rebuilt, so only one plain function survives. */
async function callFunction({ functionDeclaration: text, args = [] }) {
  const parameters = text.slice(text.indexOf("(") + 1, text.indexOf(")"));
  const body = text.slice(text.indexOf("{") + 1, text.lastIndexOf("}"));
  return { result: await new Function(parameters, body)(...args) };
}

/** Each call wraps the console again, and so adds one more copy of every log. */
function enableLog() {
  for (const type of ["log", "info", "warn", "error", "debug"]) {
    const wrapped = console[type];
    console[type] = (...args) => {
      emit("App.logAdded", { type, args });
      wrapped(...args);
    };
  }
}

function asCdpNode({ nodeType, nodeName, nodeValue, attributes = [], childNodes }) {
  const pairs = [...attributes].flatMap(({ name, value }) => [name, value]);
  return { nodeType, nodeName, nodeValue, attributes: pairs, children: [...childNodes].map(asCdpNode) };
}

const methods = {
  "App.getPageStack": () => ({ pageStack: stack.map(summary) }),
  "App.getCurrentPage": () => summary(stack.at(-1)),
  "App.callWxMethod": callWxMethod,
  "App.callFunction": callFunction,
  "App.enableLog": enableLog,
  "Tool.native": pressNative,
  ...(isNewer && {
    "App.CDPEnable": () => {},
    "App.CDPCommand": () => ({ result: { root: asCdpNode(stack.at(-1).document) } }),
  }),

  "Page.getData": ({ path }, { instance }) => ({
    data: path ? follow(instance.data, path) : instance.data,
  }),
  "Page.getWindowProperties": ({ names }, { frame }) => ({
    properties: names.map((name) => follow(frame.contentWindow, name)),
  }),
  "Page.getElement": ({ selector }, page) => first(elements.bySelector(page.document, selector)),
  "Page.getElements": ({ selector }, page) => ({
    elements: elements.bySelector(page.document, selector),
  }),
  "Page.getElementByXpath"({ selector }, page) {
    const found = elements.byXpath(page.document, selector);
    return isNewer ? found[0] : first(found);
  },
  "Page.getElementsByXpath": ({ selector }, page) => ({
    elements: isNewer ? [] : elements.byXpath(page.document, selector),
  }),

  "Element.getElement": ({ selector }, node) => first(elements.bySelector(node, selector)),
  "Element.getElements": ({ selector }, node) => ({ elements: elements.bySelector(node, selector) }),
  "Element.getDOMProperties": ({ names }, node) => ({ properties: names.map((name) => follow(node, name)) }),
  "Element.getAttributes": ({ names }, node) => ({
    attributes: names.map((name) => node.getAttribute(name)),
  }),
  "Element.getOffset": (params, node) => elements.offsetOf(node),
  "Element.getStyles": ({ names }, node) => ({ styles: names.map((name) => getComputedStyle(node)[name]) }),
  "Element.getProperties": ({ names }, node) => ({
    properties: names.map((name) => node.__wxElement.data[name]),
  }),
  "Element.tap": (params, node) => (touch(node, "touchstart"), touch(node, "touchend")),
  "Element.touchstart": (params, node) => touch(node, "touchstart", params),
  "Element.touchmove": (params, node) => touch(node, "touchmove", params),
  "Element.touchend": (params, node) => touch(node, "touchend", params),
  "Element.triggerEvent": ({ type, detail }, node) => void node.__wxElement.triggerEvent(type, detail),
  "Element.callFunction"({ functionName, args }, node) {
    const [tag, name] = functionName.split(".");
    if (node.localName !== `wx-${tag}`) throw new Error(`${functionName} not exists`);
    return { result: controlOf(node)[name](...args) };
  },
};

function subjectOf(method, { pageId, elementId }) {
  if (/^(App|Tool)\./.test(method)) return null;
  const page = stack.find((one) => one.id === pageId);
  if (!page) throw new Error("page destroyed");
  if (page !== stack.at(-1)) throw new Error("page is not on top of page stack");
  return method.startsWith("Page.") ? page : elements.nodeOf(elementId);
}

exports.answer = (method, params) => {
  if (!methods[method]) throw new Error(`${method} unimplemented`);
  return methods[method](params, subjectOf(method, params));
};
