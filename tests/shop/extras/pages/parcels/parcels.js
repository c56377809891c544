Page({
  data: { loading: true, failed: false, parcels: [] },

  onLoad() {
    this.load();
  },

  onPullDownRefresh() {
    this.load();
  },

  load() {
    this.setData({ loading: true, failed: true });
    wx.request({
      url: "https://shop.example/api/goods?session=s3cret",
      header: { Authorization: "Bearer s3cret" },
      success: ({ statusCode, data }) => this.setData({ failed: statusCode != 200, parcels: data }),
      complete: () => this.setData({ loading: false }),
    });
  },
});
