const { timerSeconds } = wx.getExtConfigSync();

// With the goods in storage and no timer, a page is complete at once. Otherwise it loads first.
exports.withGoods = (show) => {
  const stored = wx.getStorageSync("goods");
  if (!stored) {
    wx.request({ url: "https://shop.example/api/goods", success: ({ data }) => show(data) });
  } else if (timerSeconds) {
    setTimeout(() => show(stored), 1000 * timerSeconds);
  } else {
    show(stored);
  }
};
