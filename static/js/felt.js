// Putting seats and fragments on the felt.
import { $, $$, morph } from "./dom.js";

const PLACES = {
  2: ["bottom", "top"],
  3: ["bottom", "right", "left"],
  4: ["bottom", "right", "top", "left"],
  5: ["bottom", "lower-right", "upper-right", "upper-left", "lower-left"],
  6: ["bottom", "lower-right", "upper-right", "top", "upper-left", "lower-left"],
};

/** Every viewer is sent the same seats. Turning the table to face this one is done here. */
export function placeSeats(size, bottom) {
  $("#felt").dataset.size = size;
  $$(".seat").forEach((seat, number) => {
    seat.hidden = number >= size;
    seat.dataset.place = PLACES[size][(number - bottom + size) % size];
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
