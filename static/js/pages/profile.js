// @ts-check
// The profile: the face in the page's header follows the picker.
import "../faces/picker.js";
import { $ } from "../lib/dom.js";
import "./page.js";

document.addEventListener("face-changed", (event) => {
  $("header .avatar").setAttribute("src", /** @type {CustomEvent<HTMLImageElement>} */ (event).detail.src);
});
