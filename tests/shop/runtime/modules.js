/** The path that `reference` means in the file `from`. A bare name is left as it is. */
function resolvePath(reference, from) {
  if (!/^[./]/.test(reference)) return reference;
  return decodeURI(new URL(reference, `file:///${from}`).pathname.slice(1));
}

/** CommonJS over a map from path to source. Returns the function that runs a module once. */
function moduleLoader(sources) {
  const modules = {};
  return function load(name) {
    const path = [name, `${name}.js`, `${name}/index.js`].find((one) => one in sources);
    if (!path) throw new Error(`module "${name}" is not defined`);
    if (!modules[path]) {
      const module = (modules[path] = { exports: {} });
      const require = (reference) => load(resolvePath(reference, path));
      const source = `${sources[path]}\n//# sourceURL=${path}`;
      new Function("require", "module", "exports", source)(require, module, module.exports);
    }
    return modules[path].exports;
  };
}
