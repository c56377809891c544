Component({
  properties: { number: Number, books: Number },

  methods: {
    take({ currentTarget }) {
      this.triggerEvent("take", `${this.data.number}.${currentTarget.dataset.place}`);
    },
  },
});
