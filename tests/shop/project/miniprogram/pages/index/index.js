const { withGoods } = require("../../api/goods");

const { moving, look } = wx.getExtConfigSync();

Page({
  data: {
    banners: [
      { title: "秋日上新", note: "产地直发 · 满 99 减 20", image: "/images/hills.svg" },
      { title: "明前好茶", note: "海拔一千二百米的清香", image: "/images/tea.svg" },
      { title: "林间花蜜", note: "一年只采一季", image: "/images/honey.svg" },
    ],
    saleMilliseconds: (2 * 3600 + 30 * 60) * 1000,
    moving,
    look,
    goods: [],
    inCart: 0,
  },

  onLoad() {
    withGoods((goods) => this.setData({ goods }));
  },

  onShow() {
    this.setData({ inCart: getApp().countCart() });
  },

  add({ detail }) {
    getApp().addToCart(detail.id);
    this.setData({ inCart: getApp().countCart() });
  },

  buyOffer() {
    this.add({ detail: { id: 1 } });
  },

  openOffer() {
    wx.navigateTo({ url: "/pages/detail/detail?id=1" });
  },

  claim() {
    setTimeout(() => wx.showToast({ title: "领取失败", icon: "error" }), 900);
  },

  // Broken on purpose, so that there is an error to report.
  checkIn() {
    console.log("checking in");
    console.error("check-in refused", { status: 401 });
    showReward();
  },
});
