// Starts the app that the workbench has just been given.
const exparser = require("miniprogram-exparser");
const { connect, emit, reportError } = require("./link");
const { answer } = require("./protocol");
const router = require("./router");
const { wx, whenLoaded } = require("./wx");
const { refresh, runScript } = require("./components");

let app = null;
Object.assign(window, {
  wx,
  __wxConfig: { pages: workbench.build.routes },
  App: (definition) => (app = definition),
  getApp: () => app,
  getCurrentPages: () => router.stack.map((page) => page.instance),
});

addEventListener("error", ({ error }) => reportError(error));
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
exparser.addGlobalErrorListener((error) => {
  reportError(error);
  return false; // or exparser would log it as well
});

router.onRouted(() => {
  emit("Rig.pageReady");
  workbench.loadedAt = null;
  whenLoaded(() => {
    workbench.loadedAt = Date.now() / 1000;
    workbench.readyAt ??= workbench.loadedAt;
  });
});

/** Resolves once the first page exists. `workbench.readyAt` is set when it has its data. */
exports.launch = async () => {
  await connect(answer);
  runScript("app.js");
  app.onLaunch?.();
  router.openFirstPage();
};

exports.hotReload = () => refresh(router.stack);
exports.topDocument = () => router.stack.at(-1)?.document;
