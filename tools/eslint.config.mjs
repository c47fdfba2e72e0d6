// tools/lint copies this into the build folder, beside the packages. TypeScript checks the names.
import js from "@eslint/js";

export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
