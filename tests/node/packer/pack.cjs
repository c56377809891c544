// Prints the names of the files that an upload of each project would hold. It uploads nothing.
const ci = require("miniprogram-ci");

async function packed(projectPath) {
  const attr = async () => ci.DefaultProjectAttr;
  const project = new ci.Project({ projectPath, type: "miniProgram", privateKey: "none", attr });
  return Object.keys(await ci.getCompiledResult({ project }));
}

packed(process.argv[2]).then(
  (names) => process.stdout.write(`\n${JSON.stringify(names)}\n`, () => process.exit(0)),
  (error) => (console.error(error), process.exit(1)),
);
