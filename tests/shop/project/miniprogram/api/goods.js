// With the goods in storage a page is complete at once. Without them it shows its skeleton first.
exports.withGoods = (show) => {
  const stored = wx.getStorageSync("goods");
  if (stored) {
    show(stored);
  } else {
    wx.request({ url: "https://shop.example/api/goods", success: ({ data }) => show(data) });
  }
};
