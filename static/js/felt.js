// Putting seats and fragments on the felt.
import { $, $$, morph } from "./dom.js";

/** The time between one hand being turned up and the next. */
export const beatMs = () => ($("#felt").dataset.size in PLACES ? 400 : 280);

const PLACES = {
  2: ["bottom", "top"],
  3: ["bottom", "right", "left"],
  4: ["bottom", "right", "top", "left"],
  5: ["bottom", "lower-right", "upper-right", "upper-left", "lower-left"],
  6: ["bottom", "lower-right", "upper-right", "top", "upper-left", "lower-left"],
};

/** From seven seats: a wide screen has a ring of these rows and columns, and uses these of them. */
const RING = ["4/2", "4/3", "3/3", "2/3", "1/3", "1/2", "1/1", "2/1", "3/1", "4/1"];
const RING_PLACES = {
  7: [0, 2, 3, 4, 6, 7, 8],
  8: [0, 2, 3, 4, 5, 6, 7, 8],
  9: [0, 1, 2, 3, 4, 6, 7, 8, 9],
  10: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
};

/**
 * A phone has a long table instead: from the bottom left, up the right side and down the left.
 * @param {number} place @param {number} size
 */
function alongTheTable(place, size) {
  const [rows, right] = [Math.ceil(size / 2), Math.floor(size / 2)];
  if (place === 0) return `${rows + 1}/1`;
  return place <= right ? `${right - place + 2}/2` : `${place - right + 1}/1`;
}

/** Every viewer is sent the same seats. Turning the table to face this one is done here. */
export function placeSeats(size, bottom) {
  $("#felt").dataset.size = size;
  $("#felt").classList.toggle("crowded", !(size in PLACES));
  document.documentElement.style.setProperty("--beat", `${beatMs()}ms`);
  $$(".seat").forEach((seat, number) => {
    seat.hidden = number >= size;
    const place = (number - bottom + size) % size;
    seat.dataset.place = PLACES[size]?.[place] ?? (place ? "crowd" : "own");
    if (size in PLACES) return;
    seat.style.setProperty("--ring", RING[RING_PLACES[size][place]]);
    seat.style.setProperty("--long", alongTheTable(place, size));
  });
}

/** A room with no name goes by its host's, which can change. */
function showTitle(/** @type {string} */ title) {
  document.title = `${title} · ${document.title.split(" · ").pop()}`;
  $("#menu-title")?.replaceChildren(title);
}

export async function paint(fragments) {
  const targets = Object.entries(fragments).map(([id, html]) => [document.getElementById(id), html]);
  await Promise.all(targets.filter(([target]) => target).map(([target, html]) => morph(target, html)));
  if (fragments.title) showTitle($("#title").textContent);
  document.documentElement.style.setProperty("--hands", $$(".seat:has(.revealed)").length);
}

/**
 * Styles hide whatever makes no sense in a closed or locked room.
 * @param {{closed?: boolean, locked?: boolean}} table
 */
export function showRoom({ closed, locked }) {
  $("#game").toggleAttribute("data-closed", Boolean(closed));
  $("#game").toggleAttribute("data-locked", Boolean(locked));
}

export const seatOf = (member) => $(`.seat:has([data-member="${member}"])`);
