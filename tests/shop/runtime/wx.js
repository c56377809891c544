// As much of the wx API as the shop and Vant call.
const { navigation, stack } = require("./router");
const { reportError } = require("./link");

// Cloned, since exparser does not take an array from another frame for an array.
const settings = structuredClone(workbench.settings);
const { storage } = settings;
const idleListeners = [];
let callsInFlight = 0;

function notifyIfIdle() {
  if (!callsInFlight) idleListeners.splice(0).forEach((listener) => listener());
}

/** Gives `work` the callbacks and the `errMsg` that every asynchronous API has. */
function withCallbacks(name, work) {
  return async (options = {}) => {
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
  };
}

const asynchronous = {
  ...navigation,

  // Whatever host is named, the rig's own server answers.
  async request({ url }) {
    const response = await fetch(new URL(url).pathname);
    return { statusCode: response.status, data: await response.json() };
  },

  pageScrollTo: ({ scrollTop }) => stack.at(-1).frame.contentWindow.scrollTo(0, scrollTop),
};

const wx = {
  canIUse: () => true,
  nextTick: (callback) => queueMicrotask(callback),
  getExtConfigSync: () => settings.moving,
  getStorageSync: (key) => storage[key] ?? "",
  setStorageSync: (key, value) => void (storage[key] = value),
  getSystemInfoSync: () => ({
    SDKVersion: settings.libraryVersion,
    platform: "devtools",
    windowWidth: innerWidth,
    windowHeight: innerHeight,
    pixelRatio: devicePixelRatio,
  }),
};
for (const [name, work] of Object.entries(asynchronous)) wx[name] = withCallbacks(name, work);

exports.wx = wx;

exports.whenIdle = (listener) => {
  idleListeners.push(listener);
  notifyIfIdle();
};
