// The kinds of window. Each rearranges the project window, once devtools.js has drawn that.

const remove = (...selectors) => selectors.forEach((selector) => $(selector).remove());
const fields = () => each(["项目名称", "项目目录", "开发模式", "后端服务", "代理设置"], (name) => `${name}<i></i><br>`);

function thumbnails(count) {
  const width = 100 + Math.floor(random() * 70), height = Math.round(width * (1.3 + random() * 0.8));
  return `<div class="templates">${each(GOODS.slice(0, count), (name) => `<figure><div style="width:${width}px;height:${height}px">
    ${name}<div style="height:45%;display:grid">${landscape(random)}</div>${GOODS.join("<br>")}</div>${name}</figure>`)}</div>`;
}

/** Turns the phone into a mere picture of one, this many pixels high. */
function pictureOfThePhone(parent, height) {
  const phone = $("#phone"), zoom = height / parseFloat(phone.style.height);
  append(parent, `<div style="width:${parseFloat(phone.style.width) * zoom}px;height:${height}px"></div>`);
  Object.assign(phone.style, { scale: zoom, left: 0, top: 0 });
  $(parent).lastChild.append(phone);
  remove("#simulator");
}

function simulatorAlone() {
  document.body.classList.add("alone");
  remove("#toolbar", "#files", "#work", "#menu span");
  $("#title").textContent = "shop的模拟器";
}

const WINDOWS = {
  project() {},
  picker() {
    remove("#toolbar", "#simulator");
    $("#work").outerHTML = thumbnails(2 + random() * 5);
  },
  settings() {
    remove("#toolbar", "#simulator");
    $("#work").outerHTML = `<div class="form">${fields()}</div>`;
  },
  create() {
    remove("#toolbar", "#files .tabs");
    if (random() < 0.7) remove("#menu");
    $("#work").outerHTML = `<div class="form">${fields()}${thumbnails(random() * 4)}</div><div class="preview"></div>`;
    $("#phone").style.borderRadius = "25px";
    remove("#notch", "#home");
    pictureOfThePhone(".preview", 520);
  },
  image() {
    if (random() < 0.6) remove("#debugger");
    $("#editor").innerHTML = "";
    pictureOfThePhone("#editor", Math.round($("#editor").clientHeight * Math.min(1, 0.6 + random() * 0.5)));
  },
  debugger() {
    remove("#menu", "#toolbar", "#simulator", "#files", "#editor", "#work > .tabs", "#work footer");
    $("#debugger").style.flex = 1;
  },
  detached() {
    simulatorAlone();
    if (options.bars == "device" || options.bars == "below") remove("#menu");
    if (options.bars != "all") remove("#simulator footer");
    if (options.bars == "below") $("#simulator").append($("#device"));
  },
  lite() {
    simulatorAlone();
    if (random() < 0.5) remove("#simulator footer");
  },
};
