// Only asks whether the browsers in package.json can draw the styles. Biome does the linting.
/** What some of them lack, and do well enough without. */
const features = [
  "properties.accent-color",
  "properties.overscroll-behavior",
  "properties.resize",
  "properties.text-size-adjust",
  "selectors.focus-visible", // They draw their own ring.
  "selectors.backdrop", // static/js/lib/dialogs.js stands in.
  "selectors.backdrop.dialog",
  "selectors.-moz-progress-bar", // Each browser has one of these three.
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: { "plugin/browser-compat": [true, { allow: { features, partialImplementation: true, prefix: true } }] },
};
