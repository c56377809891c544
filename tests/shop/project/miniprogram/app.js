App({
  globalData: { cart: {}, user: null },

  addToCart(id) {
    const { cart } = this.globalData;
    cart[id] = (cart[id] || 0) + 1;
  },

  countCart() {
    return Object.values(this.globalData.cart).reduce((sum, count) => sum + count, 0);
  },
});
