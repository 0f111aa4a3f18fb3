// Only asks whether the browsers in package.json can run the scripts. Biome does the linting.
import compat from "eslint-plugin-compat";

export default [
  { ignores: ["static/js/bundles"] },
  { ...compat.configs["flat/recommended"], languageOptions: { ecmaVersion: 2021 }, settings: { lintAllEsApis: true } },
];
