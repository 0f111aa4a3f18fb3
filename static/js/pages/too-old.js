// @ts-check
// Tells whoever has a browser older than those in package.json, so any browser must be able to read it.
// replaceChildren came with Chromium 86, <dialog> with Firefox 98, and aspect-ratio with Safari 15.
document.getElementById("too-old").hidden =
  "replaceChildren" in Element.prototype &&
  ("HTMLDialogElement" in window || ("GestureEvent" in window && CSS.supports("aspect-ratio", "1")));
