// The rules that `npm run lint` holds the source, the tests and the example to.
import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "build", "src/generated"] },
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ["example/*.js"],
    languageOptions: { globals: { console: "readonly", process: "readonly" } },
  },
];
