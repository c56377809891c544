Page({
  onLoad() {
    if (!getApp().globalData.user) {
      wx.redirectTo({ url: "/pages/login/login" });
    }
  },
});
