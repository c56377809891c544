const { withGoods } = require("../../api/goods");

Page({
  data: { item: null, isAdded: false, look: wx.getExtConfigSync().look },

  onLoad({ id = 1 }) {
    withGoods((goods) => this.setData({ item: goods.find((item) => item.id === Number(id)) }));
  },

  add() {
    getApp().addToCart(this.data.item.id);
    this.setData({ isAdded: true });
  },
});
