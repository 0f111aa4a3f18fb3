// @ts-check
// Putting fragments on the page, and marking what the felt holds.
import { textOf } from "../lib/direction.js";
import { $, morph } from "../lib/dom.js";
import { fit } from "./places.js";

/** A class for the seat, and what it must hold to have it. Older browsers have no `:has()`. */
const SEAT_MARKS = {
  "is-banker": ".banker",
  "is-thinking": ".thinking",
  "is-away": ".away",
  "is-dealt": ".has-cards",
  "has-stake": ".stake",
  "is-shown": ".revealed",
  "has-spots": ".spot + .spot",
};

let [pageTitle, titlePrefix] = [document.title, ""];

/** A room with no name goes by its host's, which can change. */
function showTitle(/** @type {string} */ title) {
  pageTitle = `${title} · ${pageTitle.split(" · ").pop()}`;
  document.title = titlePrefix + pageTitle;
  $("#menu-title")?.replaceChildren(title);
}

export function prefixTitle(/** @type {string} */ prefix) {
  titlePrefix = prefix;
  document.title = titlePrefix + pageTitle;
}

/**
 * @param {Record<string, string>} fragments The new HTML of each element, by its id.
 * @param {boolean} [isAfresh] Keep nothing of what was there, which is much quicker.
 */
export async function paint(fragments, isAfresh) {
  const targets = Object.keys(fragments)
    .map((id) => document.getElementById(id))
    .filter(Boolean);
  if (isAfresh) for (const target of targets) target.innerHTML = fragments[target.id];
  else await Promise.all(targets.map((target) => morph(target, fragments[target.id])));
  if (fragments.title) showTitle(textOf($("#title")));
  const seats = new Set(targets.map((target) => target.closest(".seat")).filter(Boolean));
  for (const seat of seats) {
    for (const [mark, part] of Object.entries(SEAT_MARKS)) seat.classList.toggle(mark, Boolean($(part, seat)));
  }
  if (seats.size) fit();
}

/**
 * Styles hide whatever makes no sense in this room, or at this moment. Call it after painting.
 * @param {{phase: string, closed?: boolean, locked?: boolean, scored?: boolean}} table
 */
export function showRoom({ phase, closed, locked, scored }) {
  const game = $("#game");
  if (game.dataset.phase !== phase) game.dataset.phase = phase;
  game.toggleAttribute("data-closed", Boolean(closed));
  game.toggleAttribute("data-locked", Boolean(locked));
  game.toggleAttribute("data-scored", Boolean(scored));
  const isWaiting = phase === "ready" && !$(".spot");
  game.classList.toggle("is-waiting", isWaiting);
  $("#felt").classList.toggle("has-hands", !isWaiting);
}

export const seatOf = (/** @type {number | string} */ member) => $(`.seat [data-member="${member}"]`)?.closest(".seat");
