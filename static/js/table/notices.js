// @ts-check
// Things that happened to this player. The server keeps them until they have been seen.
import { $, $$, on } from "../lib/dom.js";

const panel = $("#notices");
/** A line that came as the finger was on its way has not been read. */
const READING_MS = 1000;
/** @type {Map<number, number>} When each notice on screen first showed. */
let shownAt = new Map();

export function syncNotices() {
  const ids = (panel.hidden ? [] : $$("[data-notice]:not([data-kind=rules])", panel)).map(({ dataset }) =>
    Number(dataset.notice),
  );
  shownAt = new Map(ids.map((id) => [id, shownAt.get(id) ?? performance.now()]));
}

/** @param {(message: object) => boolean} send */
export function startNotices(send) {
  /** @type {(before: number, but?: number) => void} */
  const dismiss = (before, but) => {
    const notices = [...shownAt].filter(([id, at]) => at <= before && id !== but).map(([id]) => id);
    if (notices.length) send({ type: "seen", notices });
  };
  on("click", "#notices button:not(.more)", () => dismiss(performance.now()));
  // Playing on shows that they are back at the table, but is no answer to someone who asks to join.
  on("click", "#prompt [data-send]", (_, { isTrusted }) => {
    if (isTrusted) dismiss(performance.now() - READING_MS, Number($("[data-kind=applicant]", panel)?.dataset.notice));
  });
}
