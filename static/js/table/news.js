// @ts-check
// The strip above the felt has room for a few lines. Whatever is longer is offered whole in a dialog.
import { $, $$ } from "../lib/dom.js";

export function syncNews() {
  for (const words of $$(".news .words")) {
    const strip = words.parentElement;
    strip.classList.remove("is-long");
    strip.classList.toggle("is-long", words.scrollHeight > words.clientHeight + 2 || Boolean($("details", words)));
  }
}

addEventListener("resize", syncNews);
$("#whole-news").addEventListener("opening", () => {
  const whole = /** @type {HTMLElement} */ ($(".news .words").cloneNode(true));
  for (const details of $$("details", whole)) details.toggleAttribute("open", true);
  $("#news-lines").replaceChildren(whole);
});
