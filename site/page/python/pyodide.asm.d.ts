// build.py copies pyodide.asm.js from Pyodide's package.

export default function createPyodideModule(settings: object): Promise<unknown>;
