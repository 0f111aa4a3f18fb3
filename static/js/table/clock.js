// @ts-check
// The countdown. It follows the server's time, whatever this device's clock says.
import { $, $$ } from "../lib/dom.js";
import { isCut } from "../fairness/fair.js";

/** @import { Update } from "./latest.js" */

const [face, seconds] = [$("#clock"), $("#clock b")];
/** @type {number | null} */
let deadline = null;
let [endsAt, length] = [0, 0];

export function setClock(/** @type {Update} */ { table, now, receivedAt }) {
  const next = isCut(table.phase) ? null : table.deadline;
  endsAt = receivedAt + (next - now) * 1000;
  if (next !== deadline) length = endsAt - receivedAt;
  deadline = next;
  tick();
}

function tick() {
  if (face.hidden !== (deadline === null)) face.hidden = deadline === null;
  const left = deadline === null ? Infinity : Math.max(endsAt - performance.now(), 0);
  const shown = String(Math.ceil(left / 1000));
  if (deadline !== null && seconds.textContent !== shown) seconds.textContent = shown;
  for (const ring of $$("#clock .ring, .is-thinking .ring")) {
    ring.classList.toggle("late", left < 5000);
    ring.style.setProperty("--left", (deadline === null ? 1 : left / length).toFixed(2));
  }
}

setInterval(tick, 200);
