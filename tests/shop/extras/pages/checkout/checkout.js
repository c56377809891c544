const DELIVERIES = ["快递", "自提"];

Page({
  data: {
    stores: [{ name: "山脚店" }, { name: "河边店" }],
    slots: [["今天", "明天"], ["9", "14"]],
    form: {},
  },

  fill(name, value) {
    this.setData({ form: { ...this.data.form, [name]: value } });
  },

  keep({ currentTarget, detail }) {
    this.fill(currentTarget.id, detail.value ?? detail.current);
  },

  keepDetail({ currentTarget, detail }) {
    this.fill(currentTarget.id, detail);
  },

  chooseDelivery() {
    wx.showActionSheet({
      itemList: DELIVERIES,
      success: ({ tapIndex }) => this.fill("delivery", DELIVERIES[tapIndex]),
    });
  },

  locate() {
    const authorize = () =>
      wx.authorize({ scope: "scope.userLocation", success: () => this.fill("place", "山脚") });
    wx.requirePrivacyAuthorize({ success: authorize });
  },

  async submit() {
    const { confirm } = await wx.showModal({ title: "确认下单？", confirmText: "付款" });
    if (!confirm) return;
    wx.requestPayment({
      success: () => {
        getApp().globalData.order = this.data.form;
        wx.showToast({ title: "下单成功" });
        wx.redirectTo({ url: "/pages/parcels/parcels" });
      },
    });
  },
});
