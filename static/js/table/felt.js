// @ts-check
// Putting seats and fragments on the felt.
import { textOf } from "../lib/direction.js";
import { $, $$, morph } from "../lib/dom.js";

/**
 * On a wide screen, the row and column of each place, from the viewer's and counter-clockwise.
 * @type {Record<number, string>}
 */
const WIDE = {
  2: "3/2 1/2",
  3: "3/2 2/3 2/1",
  4: "3/2 2/3 1/2 2/1",
  5: "3/2 2/3 1/3 1/1 2/1",
  6: "3/2 2/3 1/3 1/2 1/1 2/1",
  7: "4/2 3/3 2/3 1/3 1/1 2/1 3/1",
  8: "4/2 3/3 2/3 1/3 1/2 1/1 2/1 3/1",
  9: "4/2 4/3 3/3 2/3 1/3 1/1 2/1 3/1 4/1",
  10: "4/2 4/3 3/3 2/3 1/3 1/2 1/1 2/1 3/1 4/1",
};
const CROWDED_FROM = 7;
/** A class for the seat, and what it must hold to have it. Older browsers have no `:has()`. */
const SEAT_MARKS = {
  "is-banker": ".banker",
  "is-thinking": ".thinking",
  "is-away": ".away",
  "is-vacant": ".who:empty, .vacant",
  "is-shown": ".revealed",
  "has-spots": ".spot + .spot",
};

let isCrowded = false;
let [pageTitle, titlePrefix] = [document.title, ""];

/** The time between one hand being turned up and the next. */
export const beatMs = () => (isCrowded ? 280 : 400);

/**
 * On a phone, seats face each other in pairs. Where that leaves the room, the ends are centred.
 * @param {number} place
 * @param {number} size
 */
function narrow(place, size) {
  const isLong = size >= 6 && size % 2 === 0;
  const rows = isLong ? size / 2 : Math.floor(size / 2) + 1;
  const area = (/** @type {number} */ fromBottom, /** @type {number} */ column) =>
    `${rows + 1 - fromBottom} / ${column} / auto / span 2`;
  if (isLong) return place >= 1 && place <= rows ? area(place - 1, 3) : area((size - place) % size, 1);
  if (place === 0 || place === size / 2) return area(place, 2);
  return place < size / 2 ? area(place, 3) : area(size - place, 1);
}

/**
 * Every viewer is sent the same seats. Turning the table to face this one is done here.
 * @param {number} size
 * @param {number} bottom
 */
export function placeSeats(size, bottom) {
  $("#felt").dataset.size = String(size);
  isCrowded = size >= CROWDED_FROM;
  $("#felt").classList.toggle("crowded", isCrowded);
  document.documentElement.style.setProperty("--beat", `${beatMs()}ms`);
  $$(".seat").forEach((seat, number) => {
    const place = (number - bottom + size) % size;
    seat.hidden = number >= size;
    seat.dataset.place = String(place);
    seat.style.setProperty("--wide", WIDE[size].split(" ")[place]);
    seat.style.setProperty("--narrow", narrow(place, size));
  });
}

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

/** @param {Record<string, string>} fragments The new HTML of each element, by its id. */
export async function paint(fragments) {
  const targets = Object.keys(fragments)
    .map((id) => document.getElementById(id))
    .filter(Boolean);
  await Promise.all(targets.map((target) => morph(target, fragments[target.id])));
  if (fragments.title) showTitle(textOf($("#title")));
  for (const seat of $$(".seat")) {
    for (const [mark, part] of Object.entries(SEAT_MARKS)) seat.classList.toggle(mark, Boolean($(part, seat)));
  }
  const shown = $$(".seat.is-shown").length;
  // Set on the whole page, it would restyle a thousand elements just as the first hand turns.
  const settled = `${beatMs() * shown + 200}ms`;
  for (const part of $$("#felt, #result, #chips, #scores")) part.style.setProperty("--settled", settled);
  document.body.classList.toggle("showdown", shown > 0);
}

/**
 * Styles hide whatever makes no sense in a closed or locked room.
 * @param {{closed?: boolean, locked?: boolean}} table
 */
export function showRoom({ closed, locked }) {
  $("#game").toggleAttribute("data-closed", Boolean(closed));
  $("#game").toggleAttribute("data-locked", Boolean(locked));
}

export const seatOf = (/** @type {number | string} */ member) => $(`.seat [data-member="${member}"]`)?.closest(".seat");
