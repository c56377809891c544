Page({
  onLoad() {
    console.error("coupon expired");
  },
});
