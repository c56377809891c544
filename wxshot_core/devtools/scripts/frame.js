// Answers the automator's Page and Element methods in a page's own frame, by the same rules.
function (requests) {
  const nodes = (window.__wxshotNodes = window.__wxshotNodes || []);
  const follow = (root, path) => path.split(".").reduce((value, key) => value?.[key], root);

  function handles(found) {
    const own = [...found].filter((node) => /^(wx-|body$)/.test(node.localName));
    const ids = new Map(nodes.map((node, id) => [node, id]));
    const elements = own.map((node) => ({
      elementId: String(ids.get(node) ?? nodes.push(node) - 1),
      tagName: node.localName.replace("wx-", ""),
      nodeId: node.getAttribute("is"),
    }));
    return { elements };
  }

  function select(root, selector) {
    const keptOrTag = /\[.*?\]|\(.*?\)|(^|[\s>+~,])([a-z][\w-]*)/g;
    const prefixed = (all, gap, tag) => (tag ? gap + (tag === "page" ? "body" : `wx-${tag}`) : all);
    return handles(root.querySelectorAll(selector.replace(keptOrTag, prefixed)));
  }

  function touch(node, type, { touches = [], changedTouches = [] }) {
    const event = new Event(type, { bubbles: true, cancelable: true });
    const fingers = (given) => given.map((finger) => ({ ...finger, target: node, force: 1 }));
    Object.assign(event, { touches: fingers(touches), changedTouches: fingers(changedTouches) });
    node.dispatchEvent(event);
  }

  function offset(node) {
    const { left, top } = node.getBoundingClientRect();
    return { left: left + scrollX, top: top + scrollY };
  }

  function tap(node) {
    const { left, top } = offset(node);
    const [pageX, pageY] = [left + node.offsetWidth / 2, top + node.offsetHeight / 2];
    const finger = [{ identifier: 0, pageX, pageY, clientX: pageX - scrollX, clientY: pageY - scrollY }];
    touch(node, "touchstart", { touches: finger, changedTouches: finger });
    touch(node, "touchend", { changedTouches: finger });
  }

  const methods = {
    "Page.getWindowProperties": ({ names }) => ({ properties: names.map((name) => follow(window, name)) }),
    "Page.getElements": ({ selector }) => select(document, selector),
    "Element.getElements": ({ selector }, node) => select(node, selector),
    "Element.getDOMProperties": ({ names }, node) => ({ properties: names.map((name) => node[name]) }),
    "Element.getProperties": ({ names }, node) => ({ properties: names.map((name) => node.__wxElement[name]) }),
    "Element.getStyles": ({ names }, node) => ({ styles: names.map((name) => getComputedStyle(node)[name]) }),
    "Element.getOffset": (params, node) => offset(node),
    "Element.tap": (params, node) => tap(node),
    "Element.touchstart": (params, node) => touch(node, "touchstart", params),
    "Element.touchmove": (params, node) => touch(node, "touchmove", params),
    "Element.touchend": (params, node) => touch(node, "touchend", params),
    "Element.triggerEvent": ({ type, detail }, node) => void node.__wxElement.triggerEvent(type, detail),
  };
  return requests.map(([method, params]) => {
    try {
      if (!methods[method]) throw Error(`${method} unimplemented over the debugging port`);
      return { result: methods[method](params, nodes[params.elementId]) || {} };
    } catch (error) {
      return { error: error.message };
    }
  });
}
