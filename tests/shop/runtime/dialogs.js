// What WeChat draws over the page, and DevTools' way of pressing its buttons.
const { navigation, stack } = require("./router");

let open = null;

/** Resolves with the value of the button that is pressed. */
exports.showDialog = (text, buttons) =>
  new Promise((resolve) => {
    workbench.showToast({ title: text });
    open = { buttons, resolve };
  });

/** A refusal comes inside the result. */
exports.pressNative = ({ method, data }) => {
  const button = method === "clickCoverView" ? data.data.text : method;
  if (method === "navigateLeft" && stack.length > 1) return navigation.navigateBack({});
  if (!open || !(button in open.buttons)) return { error: { message: `${button} is not on show` } };
  workbench.hideToast();
  open.resolve(open.buttons[button]);
  open = null;
};
