// By default, 1,000 nodes in 50 components.
Page({
  data: { shelves: 0, books: 0, taken: null },

  onLoad({ shelves = 50, books = 9 }) {
    this.setData({ shelves: Number(shelves), books: Number(books) });
  },

  take({ detail }) {
    this.setData({ taken: detail });
  },
});
