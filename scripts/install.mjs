// Installs the project's packages, and the vendors' Node and Python clients that the tests use.
import { join } from "node:path";
import { installNodePackages, installOnce, root, run, succeeds } from "./shell.mjs";

const tests = join(root, "test");
const venv = join(tests, ".venv");
const requirements = join(tests, "requirements.txt");

/** @returns {string | undefined} 3.13 where there is one, since it checks certificates most strictly */
function findPython() {
  const candidates = [process.env.CHECKPOINT_TEST_PYTHON, "python3.13", "python3", "python"];
  const check = "import sys, venv, ensurepip; assert sys.version_info >= (3, 10)";
  return candidates.find((python) => python !== undefined && succeeds(python, ["-c", check]));
}

installNodePackages(root);
installNodePackages(tests);

const python = findPython();
if (python === undefined) {
  console.warn("No Python 3.10 or later with venv was found. The tests that need it will be skipped.");
} else {
  installOnce(requirements, venv, () => {
    run(python, ["-m", "venv", "--clear", venv]);
    const venvPython = join(venv, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
    run(venvPython, ["-m", "pip", "install", "--quiet", "--requirement", requirements]);
  });
}
