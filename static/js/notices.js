// @ts-check
// Things that happened to this player. The server keeps them until they have been seen.
import { $, $$, on } from "./dom.js";

const panel = $("#notices");
/** A line that came as the finger was on its way has not been read. */
const READING_MS = 1000;
/** @type {Map<number, number>} When each notice on screen first showed. */
let shownAt = new Map();

export function syncNotices() {
  const ids = $$("[data-notice]:not([data-kind=rules])", panel).map(({ dataset }) => Number(dataset.notice));
  shownAt = new Map(ids.map((id) => [id, shownAt.get(id) ?? performance.now()]));
}

/** @param {(message: object) => boolean} send */
export function startNotices(send) {
  const dismiss = (/** @type {number} */ before) => {
    const notices = [...shownAt].filter(([, at]) => at <= before).map(([id]) => id);
    if (notices.length) send({ type: "seen", notices });
  };
  on("click", "#notices button", () => dismiss(performance.now()));
  // Playing on shows that they are back at the table.
  on("click", "#prompt [data-send]", (_, { isTrusted }) => isTrusted && dismiss(performance.now() - READING_MS));
}
