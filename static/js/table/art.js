// @ts-check
// Fetching the art once the table can be used, so that it is there by the first deal.
import { make } from "../lib/dom.js";

/** The browser fetches what the styles name for a court card and a stamp, which nobody sees. */
export function fetchArt() {
  const card = make("i", "card court S");
  const shelf = make("div", "large unseen");
  shelf.setAttribute("aria-hidden", "true");
  shelf.append(card, make("b", "verdict", document.documentElement.lang === "zh-hant" ? "1牛無" : "1牛"));
  document.body.append(shelf);
}
