// Loaded into the packer and its workers: it asks Tencent for a list, and carries on without it.
const net = require("node:net");

net.Socket.prototype.connect = function () {
  process.nextTick(() => this.destroy(Error("offline")));
  return this;
};
