const DEFAULTS = {
  title: "shop - 微信开发者工具 Stable 1.06.2504010",
  window: "project", // a key of WINDOWS
  bars: "device", // of a detached window: device, below, title, all
  theme: "dark", // dark, light, grey
  generation: "1.x", // 1.x has the device bar above the phone; 2.x floats it below
  device: "iPhone 12", // a key of DEVICES
  zoom: 75,
  landscape: 0,
  notch: "", // none, notch, island; by default the device's own
  shadow: "shadow", // shadow, black, outline, none
  side: "left", // left, right, hidden
  panel: 0, // width in CSS pixels; by default the phone's and two margins
  margin: 50,
  top: 28,
  scroll: 0,
  scrollbar: 0, // its thickness
  page: "shop", // a key of PAGES
  night: 0,
  paper: "", // the page's background colour
  header: "", // the navigation bar's colour, or none
  navigation: "", // custom or game, which draw the page under the capsule
  capsule: 1,
  modal: 0,
  cover: "", // menu, dropdown, dialog, arrow, frame, surround
  seed: 1,
};
const DEVICES = {
  "iPhone 5": [320, 568, "none"],
  "iPhone 6": [375, 667, "none"],
  "iPhone 6 Plus": [414, 736, "none"],
  "iPhone X": [375, 812, "notch"],
  "iPhone XR": [414, 896, "notch"],
  "iPhone 12": [390, 844, "notch"],
  "iPhone 15 Pro Max": [430, 932, "island"],
  "Nexus 5": [360, 640, "none"],
  "Nexus 6": [412, 732, "none"],
  iPad: [768, 1024, "none"],
};
const CODE = `import { fetchGoods } from '../../api/goods'

Page({
  data: {
    banner: '秋日上新',
    goods: [],
    loading: true,
  },

  async onLoad() {
    const goods = await fetchGoods({ season: 'autumn' })
    this.setData({ goods, loading: false })
  },

  openDetail(event) {
    const { id } = event.currentTarget.dataset
    wx.navigateTo({ url: '/pages/detail/detail?id=' + id })
  },

  onShareAppMessage() {
    return { title: '山野集市', path: '/pages/index/index' }
  },
})`;
const FILES = ["api", " goods.js", "components", "pages", " detail", " index", "  index.js", "  index.json",
  "  index.wxml", "  index.wxss", "app.js", "app.json", "app.wxss", "project.config.json", "sitemap.json"];

const $ = (selector) => document.querySelector(selector);
const append = (selector, html) => $(selector).insertAdjacentHTML("beforeend", html);
const options = { ...DEFAULTS };
for (const [name, value] of new URLSearchParams(location.search)) {
  if (!(name in DEFAULTS)) throw new Error(`unknown option ${name}`);
  options[name] = typeof DEFAULTS[name] == "number" ? Number(value) : value;
}
let state = options.seed % 2147483646 + 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;

/** The visible screen as [left, top, right, bottom] in physical pixels, or null. */
function phoneBox() {
  const phone = $("#stage #phone")?.getBoundingClientRect();
  if (!phone?.width) return null;
  const stage = $("#stage").getBoundingClientRect();
  const track = (selector) => $(selector)?.getBoundingClientRect() ?? { left: Infinity, top: Infinity };
  return [
    Math.max(phone.left, stage.left), Math.max(phone.top, stage.top),
    Math.min(phone.right, stage.right, innerWidth, track(".track.down").left),
    Math.min(phone.bottom, stage.bottom, track(".track.across").top),
  ].map((edge) => Math.round(edge * devicePixelRatio));
}

/** The share of the phone's width or height that is visible, whichever is less. */
function visibleShare() {
  const [left, top, right, bottom] = phoneBox(), { width, height } = $("#phone").getBoundingClientRect();
  return Math.min((right - left) / width, (bottom - top) / height) / devicePixelRatio;
}

function drawWorkbench() {
  const button = (style) => (label) => `<span><i class="${style}">${label[0]}</i>${label.slice(1)}</span>`;
  $("#toolbar").innerHTML = `${each(["▯模拟器", "‹编辑器", "≡调试器"], button("on"))}${each(["▦可视化", "☁云开发"], button(""))}<hr>
    <i class="wide">小程序模式 ▾</i><i class="wide">普通编译 ▾</i>${each(["↻编译", "◎预览", "✱真机调试", "≋清缓存"], button(""))}<hr>
    ${each(["↑上传", "⇅版本管理", "☰详情"], button(""))}`;
  const colours = { js: "#f0c53c", json: "#e8973a", wxml: "#52b96a", wxss: "#4a9fe8" };
  $("#tree").innerHTML = each(FILES, (file) => `<div class="${file == "  index.js" ? "open" : ""}"
    style="padding-left:${16 + 14 * file.search(/\S/)}px"><i style="background:${colours[file.split(".").pop()] ?? "#8aa2b0"}"></i>${file.trim()}</div>`);
  const token = (text, string, keyword) => `<span style="color:var(--${string ? "string" : keyword ? "keyword" : "call"})">${text}</span>`;
  $("#editor").innerHTML = each(CODE.split("\n"), (line, i) =>
    `<u>${i + 1}</u>${line.replace(/('.*?')|\b(import|from|const|async|await|return|this|true|false)\b|\w+(?=\()/g, token)}\n`);
  $("#console").innerHTML = `<div>[system] WeChatLib: 3.8.0</div><div>[system] Launch Time: 412 ms</div>
    <div class="warning">△ [sitemap] 当前页面 pages/index/index 将被索引</div><div>▸ goods: Array(6)</div>`;
}

function drawSimulator() {
  let [width, height, notch] = DEVICES[options.device];
  if (options.landscape) [width, height] = [height, width];
  notch = options.notch || notch;
  const phone = $("#phone"), zoom = options.zoom / 100, top = options.top - options.scroll;
  const panel = options.panel || Math.round(width * zoom + 2 * options.margin);
  $("#simulator").style.cssText = options.side == "hidden" ? "display:none" : `width:${panel + 1}px`;
  $("#device span").textContent = `${options.device} ${options.zoom}% ▾`;
  const states = { notched: notch != "none", island: notch == "island", landscape: options.landscape, night: options.night };
  const behind = options.header.startsWith("#") ? options.header : options.navigation || options.header ? options.paper : "";
  states.reversed = /^#[0-3]|^#e4/.test(behind); // White text and capsule on a dark bar.
  phone.classList.add(options.shadow, ...Object.keys(states).filter((name) => states[name]));
  phone.style.cssText = `width:${width}px;height:${height}px;scale:${zoom};top:${top}px;left:${Math.max(0, Math.round((panel - width * zoom) / 2))}px`;
  if (options.navigation) phone.classList.add(options.navigation);
  if (!options.capsule) $("#capsule").remove();
  if (options.paper) phone.style.setProperty("--paper", options.paper);
  if (options.header) $("#phone header").style.cssText = options.header == "none" ? "display:none" : `background:${options.header}`;
  $("#page").innerHTML = PAGES[options.page](random);
  if (options.modal) append("#phone", `<div class="mask"><div><b>提示</b><br>确定加入购物车吗？<br>取消　　　　　确定</div></div>`);
  const track = (way) => append("#stage", `<div class="track ${way}" style="--thickness:${options.scrollbar}px"><i></i></div>`);
  if (options.scrollbar) track("down");
  if (options.scrollbar && options.margin < options.scrollbar / 2) track("across");
  if (options.generation == "2.x") {
    $("#stage").append($("#device"));
    $("#device").style.top = `${top + height * zoom + 30}px`;
  }
}

function drawCover() {
  const [left, top, right, bottom] = phoneBox().map((edge) => edge / devicePixelRatio);
  const x = left + (right - left) * (0.45 + random() * 0.4), y = top + (bottom - top) * (0.2 + random() * 0.3);
  const floating = (x, y, width, height) =>
    `<div class="floating" style="left:${x}px;top:${y}px;width:${width}px;height:${height}px">${Object.keys(DEVICES).join("<br>")}</div>`;
  append("body", {
    menu: floating(Math.max(0, left - 40), top - 30, 150, 120 + random() * 120),
    dropdown: floating((left + right) / 2 + random() * 30 - 15, top - 20 - random() * 45, (right - left) / 2 + random() * 12 - 4, 130 + random() * 200),
    dialog: floating(x, y, 420, (bottom - top) * 0.3),
    arrow: `<svg class="annotation"><path d="M${right + 160} ${y + 130}L${x} ${y}l30 2m-30 -2l16 26"/></svg>`,
    frame: `<svg class="annotation"><rect x="${left - 12}" y="${y}" width="${right - left + 30}" height="90"/></svg>`,
    surround: `<svg class="annotation"><rect x="${left - 4 - random() * 12}" y="${top - 4 - random() * 12}"
      width="${right - left + 20 + random() * 8}" height="${bottom - top + 24}"/></svg>`,
  }[options.cover]);
}

document.title = $("#title").textContent = options.title;
document.body.classList.add(options.theme, options.side, options.window, options.generation == "2.x" ? "second" : "first");
drawWorkbench();
drawSimulator();
WINDOWS[options.window]();
if (options.cover && phoneBox()) drawCover();
