import js from "@eslint/js";
import globals from "globals";

const TEXT_STAYS_TEXT = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names and chat must stay text: build elements with drawing/elements.js.",
}));

export default [
  { ignores: [".*/", "build/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["client/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...TEXT_STAYS_TEXT] },
  },
  {
    // The exported replay carries these files, so they need no network and no other folder.
    files: ["client/carioca_client/drawing/*.js"],
    rules: {
      "no-restricted-globals": ["error", "fetch", "EventSource", "localStorage"],
      "no-restricted-imports": ["error", { patterns: ["../*"] }],
    },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["scripts/peers/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
    rules: { "no-shadow": "off" },
  },
];
