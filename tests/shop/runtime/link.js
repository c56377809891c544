// The app's line to the automation port. A socket is not throttled while the window is covered.
let socket = null;

function emit(method, params) {
  socket.send(JSON.stringify({ method, params }));
}

exports.emit = emit;

exports.reportError = (error) => {
  const { message = String(error), stack = "" } = error ?? {};
  workbench.logError(message);
  emit("App.exceptionThrown", { message, stack });
};

exports.connect = (answer) => {
  socket = new WebSocket(workbench.settings.link);
  socket.onmessage = async ({ data }) => {
    const { id, method, params } = JSON.parse(data);
    try {
      socket.send(JSON.stringify({ id, result: (await answer(method, params)) ?? {} }));
    } catch ({ message }) {
      socket.send(JSON.stringify({ id, error: { message } }));
    }
  };
  return new Promise((resolve, reject) => {
    socket.onopen = resolve;
    socket.onerror = () => reject(new Error("the automation port is closed"));
  });
};
