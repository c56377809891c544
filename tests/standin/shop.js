// The mini-program. Each page has a colour of its own, so that a picture tells which it shows.
const backdrop = (colour) => `<style>html { background: rgb(${colour}) }</style>`;
const component = (tag, attributes, inside) =>
  `<${tag} ${attributes}><template shadowrootmode=open>${inside}</template></${tag}>`;
const repeat = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
const card = (name) =>
  component(
    "my-card",
    `id=${name}`,
    `<view>${name} <button class=buy bindtap=note data-name=${name}>购买 ${name}</button></view>` +
      component("my-star", "", `<text class=star bindtap=note data-name=star-${name}>★${name}</text>`),
  );

const noting = {
  note(node) {
    this.setData({ taps: [...(this.data.taps ?? []), node.dataset.name] });
  },
};

const shop = {
  "pages/index/index": {
    ...noting,
    data: { count: 0, taps: [], user: { name: "小明", tags: ["new", "vip"] } },
    wxml: () => `${backdrop("255,240,200")}
      <view class=title>Count: <text bound=count></text></view>
      <view class=wrapper><view id=add bindtap=add>Add</view></view>
      <button bindtap=note data-name=address>Add address</button>
      <button class=hidden bindtap=note data-name=hidden hidden>Remove</button>
      ${repeat(3, (at) => `<view class=row><text bindtap=note data-name=row${at}>Remove</text></view>`)}
      <button bindtap=note data-name=quotes>It's "5" ]|//*</button>
      <button bindtap=note data-name=login>登 录</button>
      <button id=detail>Details</button>
      <button id=crash bindtap=crash>Crash</button>
      <button id=later bindtap=later>Later</button>
      <button id=ask bindtap=ask>Ask</button>
      <view style="height:20px"><view bindtap=note data-name=pay class=fixed style="bottom:0">Pay</view></view>
      <switch bindtap=note data-name=switch></switch>
      ${card("tea")}${card("rice")}`,
    add() {
      this.setData({ count: this.data.count + 1 });
    },
    crash() {
      console.log("not an error");
      console.error("boom", { a: 1 });
      missing();
    },
    later() {
      const button = "<button id=late bindtap=note data-name=late>Late</button>";
      setTimeout(() => this.frame.document.body.insertAdjacentHTML("afterbegin", button), 500);
    },
    ask() {
      wx.showModal({ success: ({ confirm }) => this.setData({ confirm }) });
    },
  },
  "pages/me/me": { wxml: () => `${backdrop("200,230,255")}<view>Me</view>` },
  "pages/detail/detail": {
    wxml: ({ id }) => `${backdrop(`200,255,${Number(id) || 0}`)}<view>Item ${Number(id)}</view>`,
  },
  "pages/form/form": {
    wxml: () => `${backdrop("240,240,240")}
      <view class=form>
        <input id=name placeholder="请输入姓名" bindinput=keep data-name=name>
        <textarea bindinput=keep data-name=remark></textarea>
      </view>
      ${component("my-field", "id=phone", "<input bindinput=keep data-name=phone>")}
      <scroll-view>${repeat(30, (at) => `<view style="height:30px">Line ${at}</view>`)}</scroll-view>`,
    keep(node) {
      this.setData({ [node.dataset.name]: node.value });
    },
  },
  "pages/long/long": {
    wxml: ({ rows = 40 }) => `
      <view class=fixed style="top:0;width:100%;height:90px;background:#f00"></view>
      <view class=fixed style="bottom:0;width:100%;height:60px;background:#00f"></view>
      <view class=fixed style="bottom:100px;right:20px;width:40px;height:40px;background:#f0f"></view>
      ${repeat(rows, (at) => `<view id=r${at} style="height:50px;background:rgb(${at % 250},${100 + (at % 2) * 80},90)"></view>`)}`,
  },
  "pages/crowd/crowd": {
    ...noting,
    data: { list: Array.from({ length: 5000 }, (_, id) => ({ id, name: "商品".repeat(50) })) },
    wxml: () => repeat(5000, (at) => `<view class=item bindtap=note data-name=${at}>Item ${at}.</view>`),
  },
  // As DevTools' own frames have it, for the debugging port.
  "pages/flat/flat": {
    wxml: () => `<wx-my-card is="card" style="display:block">
      <wx-view class="card--buy" style="display:block;width:80px;height:30px">Buy</wx-view>
    </wx-my-card>`,
    onLoad() {
      this.frame.addEventListener("touchend", ({ target }) => this.setData({ touched: target.localName }));
    },
  },
  "packageA/coupon/coupon": {
    wxml: () => `${backdrop("255,200,200")}<view>Coupon</view>`,
    onLoad: () => console.error("coupon expired"),
  },
};
