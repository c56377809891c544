Page({
  logIn() {
    getApp().globalData.user = { name: "小明" };
    wx.redirectTo({ url: "/pages/orders/orders" });
  },
});
