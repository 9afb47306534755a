import css from "@eslint/css";
import js from "@eslint/js";
import parser from "@typescript-eslint/parser";

import { oldestBrowser } from "./tests/web/lint/oldest-browser.js";

// The oldest Safari that runs Pyodide. It is the last for the iPhone 8 and X.
const SAFARI = "16.4";

export default [
  { ignores: ["build", ".venv", "site/precompile.mjs"] },
  {
    files: ["**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // the type checker knows the globals
      eqeqeq: "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["src/tilefall/web/static/**/*.js", "site/**/*.js"],
    languageOptions: { parser, parserOptions: { projectService: true } },
    plugins: { oldestBrowser },
    rules: { "oldestBrowser/scripts": ["error", SAFARI] },
  },
  {
    // The state and its functions are pure.
    files: ["src/tilefall/web/static/state/*.js"],
    rules: {
      "no-restricted-imports": ["error", { patterns: ["../*"] }],
      "no-restricted-globals": ["error", "document", "window", "localStorage", "navigator", "Date"],
    },
  },
  {
    files: ["src/tilefall/web/static/**/*.css"],
    language: "css/css",
    plugins: { css, oldestBrowser },
    rules: {
      "oldestBrowser/styles": ["error", SAFARI],
      "css/no-invalid-at-rules": "error",
      // All that every browser had by 2022, and what is listed here, is in Safari 16.4.
      // It has `user-select` only with its prefix, which the style sheets give too.
      "css/use-baseline": [
        "error",
        {
          available: 2022,
          allowSelectors: ["has"],
          allowProperties: [
            "container-type",
            "outline",
            "overscroll-behavior",
            "resize",
            "user-select",
          ],
          allowPropertyValues: { "font-family": ["ui-monospace"] },
        },
      ],
    },
  },
];
