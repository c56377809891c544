Component({
  data: {
    list: [
      { pagePath: "/pages/index/index", text: "逛逛" },
      { pagePath: "/pages/cart/cart", text: "篮子" },
    ],
  },

  methods: {
    open({ currentTarget }) {
      getApp().globalData.hasUsedTheBar = true;
      wx.switchTab({ url: currentTarget.dataset.path });
    },
  },
});
