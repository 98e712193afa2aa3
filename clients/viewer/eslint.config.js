// The rules that scripts/lint holds the source and the tests to.
import js from "@eslint/js";
import typescript from "typescript-eslint";

const message = "Names from content and clients are text: build elements with panels/dom.ts.";
const markupSinks = [
  ...["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"],
  ...["createContextualFragment", "parseFromString"],
];

export default [
  { ignores: ["build"] },
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message })),
        { object: "document", property: "write", message },
      ],
    },
  },
];
