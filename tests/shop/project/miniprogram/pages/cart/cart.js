const { withGoods } = require("../../api/goods");

Page({
  data: { lines: [], cents: 0 },

  onShow() {
    const { cart } = getApp().globalData;
    withGoods((goods) => {
      const lines = goods
        .filter((item) => cart[item.id])
        .map((item) => ({ ...item, count: cart[item.id] }));
      const cents = lines.reduce((sum, line) => sum + 100 * line.price * line.count, 0);
      this.setData({ lines, cents });
    });
  },

  order() {
    wx.navigateTo({ url: "/pages/orders/orders" });
  },
});
