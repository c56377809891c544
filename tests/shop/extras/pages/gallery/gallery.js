// One of each thing that makes an element hard to find, to name or to touch.
Page({
  data: { taps: [], generatedId: `_${Date.now().toString(36)}` },

  note({ currentTarget }) {
    this.setData({ taps: [...this.data.taps, currentTarget.dataset.name] });
  },

  begin({ touches }) {
    this.start = touches[0].clientX;
  },

  end({ changedTouches }) {
    this.setData({ swiped: changedTouches[0].clientX - this.start });
  },

  later() {
    setTimeout(() => this.setData({ isLate: true }), 500);
  },

  ask() {
    this.setData({ isAsking: !this.data.isAsking });
  },
});
