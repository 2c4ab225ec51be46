import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["tools/viewer/*/*.js"],
    languageOptions: { globals: { ...globals.browser, L: "readonly" } },
    // Text from the user's files must never become markup.
    rules: { "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))] },
  },
  { files: ["tests/viewer/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
