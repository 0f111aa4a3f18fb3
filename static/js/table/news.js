// @ts-check
// The strip above the felt has room for a few lines. Whatever is longer is offered whole in a dialog.
import { $, $$ } from "../lib/dom.js";

const [poll, notices] = [$("#poll"), $("#notices")];
const shownWords = () => $$(".news .words").filter((words) => words.offsetParent);

/** It holds one thing at a time: a vote until the reader has voted, and then their notices. */
export function syncNews() {
  notices.hidden = Boolean($("[data-send]", poll));
  poll.hidden = !notices.hidden && notices.childElementCount > 0;
  for (const words of shownWords()) {
    const strip = words.parentElement;
    strip.classList.remove("is-long");
    strip.classList.toggle("is-long", words.scrollHeight > words.clientHeight + 2 || Boolean($("details", words)));
  }
}

addEventListener("resize", syncNews);
$("#whole-news").addEventListener("opening", () => {
  const whole = /** @type {HTMLElement} */ (shownWords()[0].cloneNode(true));
  for (const details of $$("details", whole)) details.toggleAttribute("open", true);
  $("#news-lines").replaceChildren(whole);
});
