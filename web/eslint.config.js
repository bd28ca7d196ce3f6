// Its paths start from the repository's root, where scripts/web runs it.
import { fileURLToPath } from "node:url";

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
    js.configs.recommended,
    {
        files: ["**/*.ts"],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: {
            parserOptions: { projectService: true, tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)) },
        },
        rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
    },
    {
        // Tests and benchmarks run in Node, and send functions to the page.
        files: ["**/*.js"],
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
    { rules: { eqeqeq: "error", "prefer-const": "error" } },
);
