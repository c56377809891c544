const uni = require("@dcloudio/vite-plugin-uni").default;

module.exports = { plugins: [uni()], cacheDir: ".vite" };
