// The slow peek (搓牌): the last card comes covered, and is uncovered by dragging.
import { $, $$ } from "./dom.js";
import { preferences } from "./preferences.js";

const cover = $("#peek");
let covered, start;

export function syncPeek(you) {
  const cards = $$("#mine [data-card]");
  const last = you.turn && cards.length === 5 ? cards[4].dataset.card : null;
  if (last === covered) return;
  covered = last;
  cover.style.translate = "";
  cover.hidden = !(last && preferences.peek);
}

cover.onpointerdown = (event) => {
  start = event;
  cover.setPointerCapture(event.pointerId);
};
cover.onpointermove = ({ clientX, clientY }) => {
  if (!start) return;
  // The cover moves at half the finger's speed, which is what makes it slow.
  cover.style.translate = `${(clientX - start.clientX) / 2}px ${(clientY - start.clientY) / 2}px`;
};
cover.onpointerup = cover.onpointercancel = ({ clientX, clientY }) => {
  if (start && Math.hypot(clientX - start.clientX, clientY - start.clientY) > 40) cover.hidden = true;
  cover.style.translate = "";
  start = null;
};
cover.onclick = ({ detail }) => {
  if (detail !== 1) cover.hidden = true; // By keyboard, or a double tap.
};
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-hint]")) cover.hidden = true;
});
