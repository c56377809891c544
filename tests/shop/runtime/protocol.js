// The automator's methods, as base library 2.30 answers them.
const elements = require("./elements");
const { emit } = require("./link");
const { stack } = require("./router");
const { wx } = require("./wx");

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
      fail: ({ errMsg }) => reject(new Error(errMsg.replace(`${method}:fail `, ""))),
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

const methods = {
  "App.getPageStack": () => ({ pageStack: stack.map(summary) }),
  "App.getCurrentPage": () => summary(stack.at(-1)),
  "App.callWxMethod": callWxMethod,
  "App.callFunction": callFunction,
  "App.enableLog": enableLog,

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
  "Page.getElementByXpath": ({ selector }, page) => first(elements.byXpath(page.document, selector)),
  "Page.getElementsByXpath": ({ selector }, page) => ({
    elements: elements.byXpath(page.document, selector),
  }),

  "Element.getElement": ({ selector }, node) => first(elements.bySelector(node, selector)),
  "Element.getElements": ({ selector }, node) => ({ elements: elements.bySelector(node, selector) }),
  "Element.getDOMProperties": ({ names }, node) => ({ properties: names.map((name) => node[name]) }),
  "Element.getAttributes": ({ names }, node) => ({
    attributes: names.map((name) => node.getAttribute(name)),
  }),
  "Element.getOffset": (params, node) => elements.offsetOf(node),
  "Element.tap": (params, node) => elements.tap(node),
};

function subjectOf(method, { pageId, elementId }) {
  if (method.startsWith("App.")) return null;
  const page = stack.find((one) => one.id === pageId);
  if (!page) throw new Error("page destroyed");
  if (page !== stack.at(-1)) throw new Error("page is not on top of page stack");
  return method.startsWith("Page.") ? page : elements.nodeOf(elementId);
}

exports.answer = (method, params) => {
  if (!methods[method]) throw new Error(`${method} unimplemented`);
  return methods[method](params, subjectOf(method, params));
};
