// Hands the compiled templates, scripts and styles to Tencent's component runtime.
const exparser = require("miniprogram-exparser");
const jComponent = require("j-component");
const builtins = require("./builtins");

const TAB_BAR = "custom-tab-bar/index";
let { build } = workbench;
const runScript = moduleLoader(build.scripts);
const pages = new Set(build.routes);
const registered = new Set();
let loading = null;

window.__webview_engine_version__ = 0.02; // the compiled templates ask for it
let templateOf = loadTemplates();

function loadTemplates() {
  const create = new Function(`${build.templates}; return $gwx`)();
  const created = {};
  return (path) => (created[path] ??= create(`./${path}.wxml`));
}

const classPrefix = (path) => (pages.has(path) ? "" : path.split("/").slice(-2).join("-"));

// j-component fixes these options at values that suit unit tests, and not a running app.
const registerElement = exparser.registerElement;
exparser.registerElement = (definition) => {
  const { options } = definition;
  options.addGlobalClass = Boolean(loading?.options?.addGlobalClass);
  options.writeIdToDOM = true;
  options.idPrefixGenerator = () => options.classPrefix;
  return registerElement(definition);
};

// wcsc turns `:host` into a selector on this attribute.
const createComponent = exparser.ShadowRoot.prototype.createComponent;
exparser.ShadowRoot.prototype.createComponent = function (tagName, path, ...rest) {
  const node = createComponent.call(this, tagName, path, ...rest);
  if (registered.has(path)) node.$$?.setAttribute("is", path);
  return node;
};

builtins.register(jComponent);

window.Behavior = jComponent.behavior;

window.Component = (definition) => {
  const { path, tagName } = loading;
  loading.options = definition.options;
  jComponent.register({
    ...definition,
    id: path,
    path,
    tagName,
    template: (data) => templateOf(path)(data), // looked up late, for a hot reload
    usingComponents: build.units[path].usingComponents,
    options: { ...definition.options, classPrefix: classPrefix(path) },
  });
};

window.Page = ({ data, ...methods }) => Component({ data, methods });

function register(path, tagName) {
  if (registered.has(path)) return;
  registered.add(path);
  for (const [tag, used] of Object.entries(build.units[path].usingComponents)) {
    register(used, `wx-${tag}`);
  }
  loading = { path, tagName };
  runScript(`${path}.js`);
}

function unitsWithin(path, found = new Set()) {
  if (!found.has(path)) {
    found.add(path);
    Object.values(build.units[path].usingComponents).forEach((used) => unitsWithin(used, found));
  }
  return found;
}

function addStyles(route, document) {
  document.head.appendChild(document.createElement("style")).textContent = builtins.STYLE;
  const unescaped = (text) => new Function(`return "${text}"`)();
  // wcsc's code measures rpx against the screen, which here is the phone.
  const phone = { screen: { width: innerWidth, height: innerHeight }, devicePixelRatio };
  const common = `${unescaped(build.styles.comm)}; return setCssToHead`;
  const setCssToHead = new Function("window", "document", common)(phone, document);
  for (const path of [...unitsWithin(route)].reverse()) {
    const sheet = build.styles[`./${path}.wxss`];
    if (!sheet) continue;
    const insert = new Function("setCssToHead", `return ${unescaped(sheet)}`)(setCssToHead);
    insert(classPrefix(path) && `${classPrefix(path)}--`);
  }
}

/** Makes the page the body of `document`, and returns its j-component. */
exports.renderPage = (route, document) => {
  register(route, "body");
  addStyles(route, document);
  const page = jComponent.create(route);
  document.body.remove();
  page.attach(document.documentElement);
  return page;
};

/** Puts the custom tab bar beside the page's body. */
exports.renderTabBar = (document) => {
  register(TAB_BAR, "wx-tab-bar");
  const bar = jComponent.create(TAB_BAR);
  bar.dom.setAttribute("is", TAB_BAR);
  bar.attach(document.documentElement);
  return bar;
};

/** Draws these open pages again with the workbench's new templates and styles, and the same data. */
exports.refresh = (openPages) => {
  ({ build } = workbench);
  // Drops what the old templates cached, but not the set-up of wxs, which can run only once.
  window.__WXML_GLOBAL__ = { wxs_nf_init: true };
  templateOf = loadTemplates();
  for (const { route, document } of openPages) {
    document.head.replaceChildren();
    addStyles(route, document);
    for (const node of document.querySelectorAll("body, [is]")) {
      const instance = exparser.Element.getMethodCaller(node.__wxElement);
      instance.setData({ redraw: true }); // an empty update would be skipped
      delete instance.data.redraw;
    }
  }
};

exports.classPrefix = classPrefix;
exports.runScript = runScript;
