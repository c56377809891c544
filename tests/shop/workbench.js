// Runs in the DevTools look-alike, and makes its phone, editor and console live.
window.workbench = {
  build: null,
  settings: null,
  readyAt: null,
  loadedAt: null,
  toastTimer: null,
  lastPageId: 0, // webviews outlive the app, so their ids go on rising after a restart

  /** Ends the app and leaves the page white. The bars stay. */
  blank(text = "") {
    this.readyAt = this.loadedAt = null;
    this.hideToast();
    $("#app").textContent = text;
  },

  /** Resolves once the first page exists: with nothing, or with what the app threw. */
  async launch(build, settings) {
    Object.assign(this, { build, settings });
    $("#console").replaceChildren();
    this.log(`[system] WeChatLib: ${settings.libraryVersion}`);
    const frame = document.createElement("iframe");
    frame.src = "/runtime/frame.html";
    frame.style.cssText = "display:block;width:100%;height:100%;border:0";
    await new Promise((resolve) => {
      frame.onload = resolve;
      $("#app").replaceChildren(frame);
    });
    try {
      await frame.contentWindow.runtime.launch();
    } catch (error) {
      return error.stack;
    }
  },

  hotReload(build) {
    this.build = build;
    this.inApp("runtime.hotReload()");
    this.readyAt &&= Date.now() / 1000;
  },

  fail(messages, textOnPage) {
    this.blank(textOnPage);
    $("#console").replaceChildren();
    messages.forEach((message) => this.logError(message));
  },

  inApp: (script) => $("#app iframe")?.contentWindow.eval(script),

  log(text) {
    const line = $("#console").appendChild(document.createElement("div"));
    line.textContent = text;
    return line;
  },

  logError(text) {
    this.log(text).style.cssText = "background:#f003;color:#ff8a80;white-space:pre-wrap";
  },

  /** One box serves toasts and loading. Without a duration it stays until it is hidden. */
  showToast({ title = "", icon, duration }) {
    this.hideToast();
    const toast = $("#phone").appendChild(document.createElement("div"));
    toast.id = "toast";
    toast.dataset.icon = icon;
    toast.textContent = title;
    if (duration) this.toastTimer = setTimeout(() => this.hideToast(), duration);
  },

  hideToast() {
    clearTimeout(this.toastTimer);
    $("#toast")?.remove();
  },

  /** In the page's CSS pixels. */
  screen() {
    const [phone, page] = ["#phone", "#app"].map((part) => $(part).getBoundingClientRect());
    const scale = page.width / $("#app").offsetWidth;
    return { screenHeight: phone.height / scale, screenTop: (page.top - phone.top) / scale };
  },

  showBars(route) {
    const { app, units, images } = this.build;
    const title = units[route].navigationBarTitleText ?? app.window?.navigationBarTitleText;
    $("#navigation").textContent = title ?? "";
    $("#simulator footer").textContent = `页面路径 ▾　${route}`;
    const tabs = (!app.tabBar?.custom && app.tabBar?.list) || [];
    const drawTab = ({ pagePath, text, iconPath }) => {
      const colour = pagePath === route ? "#2f7d5b" : "#9aa09b";
      const icon = `mask:url(${images[`/${iconPath}`]}) center / 22px no-repeat;background:${colour}`;
      return `<span style="color:${colour}"><b style="height:26px;${icon}"></b>${text}</span>`;
    };
    $("#tabs").innerHTML = each(tabs, drawTab);
    $("#tabs").style.display = tabs.some((tab) => tab.pagePath === route) ? "" : "none";
  },

  showFile(name, text) {
    $("#work .tabs").innerHTML = "<b></b>";
    $("#work .tabs b").textContent = `${name}　✕`;
    $("#editor").replaceChildren();
    text.split("\n").forEach((line, index) => {
      const number = document.createElement("u");
      number.textContent = index + 1;
      $("#editor").append(number, `${line}\n`);
    });
  },
};

document.head.appendChild(document.createElement("style")).textContent = `
  #toast {
    position: absolute; z-index: 9; left: 50%; top: 45%; translate: -50% -50%;
    width: max-content; max-width: 70%; padding: 12px 20px; border-radius: 10px;
    background: #4c4c4c; color: #fff; text-align: center;
  }
  #toast::before { display: block; width: 40px; height: 40px; margin: 14px 22px; font: 36px/40px "DejaVu Sans"; }
  #toast[data-icon="success"]::before { content: "✓"; }
  #toast[data-icon="error"]::before { content: "!"; }
  #toast[data-icon="loading"]::before { content: "◔"; animation: turn 1s linear infinite; }
  @keyframes turn { to { rotate: 360deg; } }`;

$("#page").style.cssText = "display:flex;flex-direction:column";
$("#page").innerHTML = `<div id="app" style="flex:1;min-height:0;background:#fff;text-align:center"></div>
  <nav id="tabs" style="position:static;display:none"></nav>`;
