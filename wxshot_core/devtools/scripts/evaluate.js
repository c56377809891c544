// Runs the agent's code, put in place of the word in capitals. Its value is made safe to send.
function (owner, lease, given) {
  const hook = wx.__wxshot;

  function fake(name, reply, { status = 200, delay = 0, fail = "" } = {}) {
    const api = String(name).startsWith("wx.") ? name.slice(3) : "request";
    if (typeof name !== "string" || typeof wx[api] !== "function" || /^(on|off)[A-Z]/.test(api)) {
      throw Error(`${name} cannot be faked. Give a part of a URL, or an API such as "wx.login".`);
    }
    // A copy each time, since the app may change what it is given.
    const copy = () => (reply === undefined ? reply : JSON.parse(JSON.stringify(reply)));
    const body = typeof reply === "function" ? reply : copy;
    const response = (options) => ({ statusCode: status, data: body(options), header: {}, cookies: [] });
    const url = name.startsWith("wx.") ? "" : name;
    hook.fake({ name, api, url, delay, fail, reply: api === "request" ? response : body, owner, left: lease });
  }

  // What the code redefines in wx by itself is a fake too, and must lapse like one.
  const members = Object.getOwnPropertyDescriptors(wx);
  function leaseRedefined() {
    for (const [key, was] of Object.entries(members)) {
      const now = Object.getOwnPropertyDescriptor(wx, key);
      const isSame = !now || (now.get === was.get && now.value === was.value);
      if (isSame || !hook || hook.isWrapper(key)) continue;
      const own = { name: `wx.${key}`, owner, left: lease };
      const valueOf = (member) => (member.get ? member.get.call(wx) : member.value);
      hook.fake(own);
      const get = () => (hook.fakes().includes(own) ? (own.uses++, valueOf(now)) : valueOf(was));
      Object.defineProperty(wx, key, { configurable: true, enumerable: was.enumerable, get });
      members[key] = Object.getOwnPropertyDescriptor(wx, key);
    }
  }

  let room = 20000;
  function plain(value, around) {
    if (typeof value === "string") return value.length > 10000 ? `${value.slice(0, 10000)}…` : value;
    if (value === undefined || value === null) return null;
    if (typeof value === "boolean" || Number.isFinite(value)) return value;
    if (typeof value !== "object") return typeof value === "function" ? "(function)" : String(value);
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind === "Error") return `${value.name}: ${value.message}`;
    if (kind === "Date") return value.toJSON();
    if (around.includes(value)) return "(circular)";
    if (around.length > 30 || room < 0) return "…";
    const inner = (part) => (room--, plain(part, [...around, value]));
    if (Symbol.iterator in value) {
      const items = [];
      for (const item of value) if (items.push(room < 0 ? "…" : inner(item)) && room < 0) break;
      return items;
    }
    const keys = Object.keys(value).slice(0, Math.max(0, room));
    return Object.fromEntries(keys.map((key) => [key, inner(value[key])]));
  }

  // Each name is the code's to declare again.
  const helpers = {
    fake,
    unfake: (name) => void hook.unfake(name),
    requests: () => hook.requests,
    page: getCurrentPages().slice(-1)[0],
  };
  const run = ({ fake, unfake, requests, page }) => (async () => {
CODE
  })();
  const outcome = run(helpers);
  leaseRedefined(); // now too, since the code may never end
  return outcome
    .then((value) => ({ value: plain(value, []) }))
    .catch((error) => ({ thrown: plain(error, []) || String(error) }))
    .finally(leaseRedefined);
}
