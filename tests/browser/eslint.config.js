// Paths are relative to the top of the repository, where run.sh starts ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements with dom.js.",
        })),
      ],
    },
  },
  {
    files: ["tools/web/**", "tools/site/*", "bindings/js/**"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["tests/browser/**", "bench/site.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ["bench/**", "tools/site/writer/**"], languageOptions: { globals: globals.node } },
];
