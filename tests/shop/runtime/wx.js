// As much of the wx API as the shop and Vant call.
const { navigation, stack } = require("./router");
const { showDialog } = require("./dialogs");
const { reportError } = require("./link");

// Cloned, since exparser does not take an array from another frame for an array.
const settings = structuredClone(workbench.settings);
const { storage } = settings;
const idleListeners = [];
let callsInFlight = 0;

function notifyIfIdle() {
  if (!callsInFlight) idleListeners.splice(0).forEach((listener) => listener());
}

/** Gives `work` the callbacks, or else the promise, and the `errMsg` of every asynchronous API. */
function withCallbacks(name, work) {
  const call = async (options) => {
    callsInFlight++;
    let result;
    let callback = options.success;
    try {
      result = { ...(await work(options)), errMsg: `${name}:ok` };
    } catch ({ message }) {
      result = { errMsg: `${name}:fail ${message}` };
      callback = options.fail;
    }
    try {
      callback?.(result);
      options.complete?.(result);
    } catch (error) {
      reportError(error);
    }
    callsInFlight--;
    notifyIfIdle();
    return result;
  };
  return (options = {}) => {
    const promise = call(options);
    if (name === "request") return { abort() {} };
    if (!(options.success || options.fail || options.complete)) return promise;
  };
}

async function granted(asking) {
  if (!(await asking)) throw new Error("auth deny");
}

const asynchronous = {
  ...navigation,

  // Whatever host is named, the rig's own server answers.
  async request({ url }) {
    const response = await fetch(new URL(url).pathname);
    return { statusCode: response.status, data: response.ok ? await response.json() : "" };
  },

  showModal: ({ title }) =>
    showDialog(title, { confirmModal: { confirm: true }, cancelModal: { confirm: false } }),
  showActionSheet: ({ itemList }) => showDialog(itemList.join(" / "), {}),
  authorize: ({ scope }) => granted(showDialog(scope, { authorizeAllow: true, authorizeCancel: false })),
  requirePrivacyAuthorize: () => granted(showDialog("隐私保护提示", { 同意: true, 拒绝: false })),
  requestPayment: () => showDialog("请扫码支付", {}),
  startPullDownRefresh: () => void stack.at(-1).instance.onPullDownRefresh?.(),
  async getImageInfo({ src }) {
    if (!(await fetch(new URL(src).pathname)).ok) throw new Error("download image fail");
  },

  showToast: ({ title, icon = "success", duration = 1500 }) =>
    workbench.showToast({ title, icon, duration }),
  showLoading: ({ title }) => workbench.showToast({ title, icon: "loading" }),
  hideToast: () => workbench.hideToast(),
  hideLoading: () => workbench.hideToast(),

  pageScrollTo: ({ scrollTop }) => stack.at(-1).frame.contentWindow.scrollTo(0, scrollTop),
};

function createSelectorQuery() {
  const { document } = stack.at(-1);
  const { scrollTop, scrollWidth, scrollHeight } = document.documentElement;
  const giving = (found) => ({ exec: (callback) => callback?.([found]) });
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((node) => node.getBoundingClientRect().toJSON());
  const query = {
    in: () => query,
    selectViewport: () => ({ scrollOffset: () => giving({ scrollTop, scrollWidth, scrollHeight }) }),
    selectAll: (selector) => ({ boundingClientRect: () => giving(boxes(selector)) }),
  };
  return query;
}

const members = {
  canIUse: () => true,
  createSelectorQuery,
  nextTick: (callback) => queueMicrotask(callback),
  getAccountInfoSync: () => ({ miniProgram: { appId: "wx0000000000000000" } }),
  getExtConfigSync: () => settings.extConfig,
  getStorageSync: (key) => storage[key] ?? "",
  setStorageSync: (key, value) => void (storage[key] = value),
  getSystemInfoSync: () => ({
    SDKVersion: settings.libraryVersion,
    platform: "devtools",
    windowWidth: innerWidth,
    windowHeight: innerHeight,
    ...workbench.screen(),
    pixelRatio: devicePixelRatio,
  }),
};
for (const [name, work] of Object.entries(asynchronous)) members[name] = withCallbacks(name, work);

// As in the real library, an assignment does nothing: a hook has to use Object.defineProperty.
exports.wx = {};
for (const [name, member] of Object.entries(members)) {
  Object.defineProperty(exports.wx, name, { get: () => member, configurable: true, enumerable: true });
}

/** Calls back once the page that has just opened has its data. */
exports.whenLoaded = (listener) => {
  const { timerSeconds } = settings.extConfig;
  if (timerSeconds) {
    setTimeout(listener, 1000 * timerSeconds); // set after the page's own, so it fires after it
  } else {
    idleListeners.push(listener);
    notifyIfIdle();
  }
};
