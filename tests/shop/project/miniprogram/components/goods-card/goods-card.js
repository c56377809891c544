Component({
  properties: { item: Object },

  methods: {
    open() {
      wx.navigateTo({ url: `/pages/detail/detail?id=${this.data.item.id}` });
    },

    add() {
      this.triggerEvent("add", { id: this.data.item.id });
    },
  },
});
