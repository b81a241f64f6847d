// Runs pytest under Pyodide. The arguments are the project, a folder of packages, and pytest's own.

import { loadPyodide } from "pyodide";

// Node would print the line at fault too, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [project, packages, ...options] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONPATH: packages, PYTHONDONTWRITEBYTECODE: "1" } });
for (const folder of [project, packages]) {
  pyodide.FS.mkdirTree(folder);
  pyodide.mountNodeFS(folder, folder);
}
pyodide.FS.chdir(project);
pyodide.runPython("import importlib; importlib.invalidate_caches()");
process.exit(pyodide.pyimport("pytest").main(pyodide.toPy(options)));
