// The logic layer: the page stack and the wx APIs. Each page renders in a window of its own.
const devtools = { modal: null, routedAt: 0 };
const routes = [
  ...config.pages,
  ...config.subPackages.flatMap((sub) => sub.pages.map((page) => `${sub.root}/${page}`)),
];
const tabs = config.tabBar.list.map((tab) => tab.pagePath);
let stack = [];
let events = [];
let lastPageId = 0;
let routing = Promise.resolve();

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const getCurrentPages = () => stack;
const topFrame = () => stack.at(-1).frame;

console.error = (...args) => events.push({ method: "App.logAdded", params: { type: "error", args } });
console.log = (...args) => events.push({ method: "App.logAdded", params: { type: "log", args } });

function guarded(handler) {
  try {
    handler();
  } catch ({ message, stack }) {
    events.push({ method: "App.exceptionThrown", params: { message, stack } });
  }
}

async function openPage(url) {
  const [route, search] = url.slice(1).split("?");
  const id = ++lastPageId;
  const frame = open(`/__pageframe__/${route}#${id}`, "", `width=${size[0]},height=${size[1]}`);
  while (frame.location.href == "about:blank" || frame.document.readyState != "complete") {
    await sleep(5);
  }
  // A new window takes a moment to get its size, and its frame takes some of it.
  while (Math.abs(frame.innerWidth - size[0]) > 1 || Math.abs(frame.innerHeight - size[1]) > 1) {
    frame.resizeTo(size[0], size[1] + frame.outerHeight - frame.innerHeight);
    await sleep(30);
  }
  frame.__webviewId__ = id;
  const definition = shop[route];
  const page = {
    ...definition,
    route,
    __wxWebviewId__: id,
    options: Object.fromEntries(new URLSearchParams(search)),
    data: structuredClone(definition.data ?? {}),
    setData(changes) {
      Object.assign(page.data, changes);
      for (const bound of frame.document.querySelectorAll("[bound]")) {
        bound.textContent = page.data[bound.getAttribute("bound")];
      }
    },
  };
  Object.defineProperty(page, "frame", { value: frame });
  frame.document.body.setHTMLUnsafe(definition.wxml(page.options));
  for (const type of ["click", "input"]) {
    frame.addEventListener(type, (event) => {
      const binding = type == "click" ? "bindtap" : "bindinput";
      for (const node of event.composedPath().filter((node) => node.hasAttribute?.(binding))) {
        guarded(() => page[node.getAttribute(binding)](node));
      }
    });
  }
  page.setData({});
  return page;
}

// Like the real APIs, these report success before the route has changed.
function changeRoute(api, url, kept) {
  const route = url?.slice(1).split("?")[0];
  const fail = (reason) => {
    throw Error(`${api}:fail ${reason}`);
  };
  if (url && !(url.startsWith("/") && routes.includes(route))) fail(`page "${url}" is not found`);
  if (api == "switchTab" && !tabs.includes(route)) fail("can not switch to no-tabBar page");
  if (api == "navigateTo" && tabs.includes(route)) fail(`can not ${api} a tabbar page`);
  if (!url && stack.length < 2) fail("cannot navigate back at first page");
  routing = routing.then(async () => {
    const isOpen = api == "switchTab" && stack[0].route == route;
    const opened = url && !isOpen ? [await openPage(url)] : [];
    const before = stack;
    stack = [...stack.slice(0, isOpen ? 1 : kept), ...opened];
    devtools.routedAt = Date.now();
    before.filter((page) => !stack.includes(page)).forEach((page) => page.frame.close());
    opened.forEach((page) => guarded(() => page.onLoad?.(page.options)));
  });
  return { errMsg: `${api}:ok` };
}

const wx = {
  navigateTo: ({ url }) => changeRoute("navigateTo", url, Infinity),
  reLaunch: ({ url }) => changeRoute("reLaunch", url, 0),
  switchTab: ({ url }) => changeRoute("switchTab", url, 0),
  navigateBack: () => changeRoute("navigateBack", null, -1),
  pageScrollTo({ scrollTop }) {
    topFrame().scrollTo(0, scrollTop);
    return { errMsg: "pageScrollTo:ok" };
  },
  showModal: ({ success }) => (devtools.modal = success),
  getSystemInfoSync: () => ({
    windowWidth: topFrame().innerWidth,
    windowHeight: topFrame().innerHeight,
    pixelRatio: topFrame().devicePixelRatio,
  }),
  createSelectorQuery() {
    const { document } = topFrame();
    const giving = (found) => ({ exec: (callback) => callback([found]) });
    const { scrollTop, scrollWidth, scrollHeight } = document.documentElement;
    const boxes = (selector) =>
      [...document.querySelectorAll(selector)].map((node) => node.getBoundingClientRect().toJSON());
    return {
      selectViewport: () => ({ scrollOffset: () => giving({ scrollTop, scrollWidth, scrollHeight }) }),
      selectAll: (selector) => ({ boundingClientRect: () => giving(boxes(selector)) }),
    };
  },
};

devtools.reset = async () => {
  delete wx.__wxshot; // a restart makes a new wx
  wx.reLaunch({ url: `/${routes[0]}` });
  await routing;
  events = [];
};
devtools.open = (url) => (wx.navigateTo({ url }), routing);
devtools.takeEvents = () => events.splice(0);
devtools.inTopFrame = (script) => topFrame().eval(script);

// DevTools keeps a blank frame ready for the next page.
open("/__pageframe__/instanceframe.html", "", "width=200,height=200");
