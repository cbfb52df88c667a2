// ESLint's configuration for the report's scripts. .ci/checks/javascript copies it next to its node_modules.
import fs from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The scripts are concatenated into one module, so each file's top-level declarations are globals of the others.
const directory = "internal/output/report/page";
const fileNames = fs.readdirSync(directory).filter((name) => name.endsWith(".js"));
const listDeclarations = (name) => [...fs.readFileSync(`${directory}/${name}`, "utf8").matchAll(/^(?:async )?(const|let|function|class) ([\w$]+)/gm)]
  .map(([, keyword, identifier]) => [identifier, keyword === "let" ? "writable" : "readonly"]);

export default fileNames.map((name) => ({
  files: [`${directory}/${name}`],
  languageOptions: {
    sourceType: "script",
    globals: { ...globals.browser, ...Object.fromEntries(fileNames.filter((other) => other !== name).flatMap(listDeclarations)) },
  },
  rules: {
    ...js.configs.recommended.rules,
    "no-unused-vars": ["error", { vars: "local" }],
    "no-var": "error",
    eqeqeq: ["error", "always", { null: "ignore" }],
    "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Corpus text must stay text." }))],
  },
}));
