import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const markup = "A rulebook is a stranger's text: build elements with `el`.";

export default defineConfig(
  { ignores: ["dist", ".cache", "test-results", "eslint.config.js"] },
  js.configs.recommended,
  ts.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-undef": "off", // tsc does this
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: markup,
        })),
      ],
    },
  },
);
