// The page stack. Each page has a document of its own, as it has a webview in DevTools.
const { renderPage, renderTabBar } = require("./components");
const { reportError } = require("./link");

const MAX_PAGES = 10;
const TOO_SLOW_SECONDS = 1.5;
const { build } = workbench;
const tabs = (build.app.tabBar?.list ?? []).map((tab) => tab.pagePath);
const stack = [];
let routing = Promise.resolve();
let routed = null;

function callHook(page, name, ...args) {
  try {
    page.instance[name]?.(...args);
  } catch (error) {
    reportError(error);
  }
}

function push(route, query) {
  workbench.showBars(route); // first, since the tab bar decides the page's height
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.contentDocument.write("<!doctype html><body>");
  frame.contentDocument.close();
  const component = renderPage(route, frame.contentDocument);
  const instance = Object.assign(component.instance, { route, options: query });
  if (build.app.tabBar?.custom && tabs.includes(route)) {
    const bar = renderTabBar(frame.contentDocument);
    instance.getTabBar = () => bar.instance;
  }
  const id = ++workbench.lastPageId;
  const page = { id, route, query, frame, document: frame.contentDocument, component, instance };
  stack.push(page);
  callHook(page, "onLoad", query);
  callHook(page, "onShow");
  callHook(page, "onReady");
}

function popDownTo(length) {
  while (stack.length > length) {
    const page = stack.pop();
    callHook(page, "onUnload");
    page.component.detach();
    page.frame.remove();
  }
}

function uncover(length) {
  popDownTo(length);
  workbench.showBars(stack.at(-1).route);
  callHook(stack.at(-1), "onShow");
}

function replaceAbove(length, route, query) {
  popDownTo(length);
  push(route, query);
}

function parse(url) {
  const [path, search] = url.split("?");
  const route = resolvePath(path.startsWith("/") ? path : `./${path}`, stack.at(-1).route);
  if (!build.routes.includes(route)) throw new Error(`page "${route}" is not found`);
  return { route, query: Object.fromEntries(new URLSearchParams(search)) };
}

/** The caller hears of success before the route has changed. */
function later(change) {
  const { routeSeconds } = workbench.settings;
  const pause = () => new Promise((resolve) => setTimeout(resolve, 1000 * routeSeconds));
  routing = routing.then(routeSeconds ? pause : null).then(change).then(routed).catch(reportError);
  if (routeSeconds >= TOO_SLOW_SECONDS) throw new Error("timeout"); // and yet the page opens
}

exports.navigation = {
  navigateTo({ url }) {
    const { route, query } = parse(url);
    if (tabs.includes(route)) throw new Error("can not navigateTo a tabbar page");
    if (stack.length >= MAX_PAGES) throw new Error("webview count limit exceed");
    later(() => push(route, query));
  },

  redirectTo({ url }) {
    const { route, query } = parse(url);
    if (tabs.includes(route)) throw new Error("can not redirectTo a tabbar page");
    later(() => replaceAbove(stack.length - 1, route, query));
  },

  reLaunch({ url }) {
    const { route, query } = parse(url);
    later(() => replaceAbove(0, route, query));
  },

  switchTab({ url }) {
    const { route } = parse(url);
    if (!tabs.includes(route)) throw new Error("can not switch to no-tabBar page");
    later(() => (stack[0].route === route ? uncover(1) : replaceAbove(0, route, {})));
  },

  navigateBack({ delta = 1 }) {
    if (stack.length < 2) throw new Error("cannot navigate back at first page.");
    later(() => uncover(Math.max(1, stack.length - delta)));
  },
};

exports.openFirstPage = () => {
  push(build.routes[0], {});
  routed();
};

exports.onRouted = (listener) => (routed = listener);
exports.stack = stack;
