// @ts-check
// The countdown. It follows the server's time, whatever this device's clock says.
import { $ } from "../lib/dom.js";
import { isCut } from "../fairness/fair.js";

/** @import { Update } from "./latest.js" */

const face = $("#clock");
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
  face.hidden = deadline === null;
  if (deadline === null) return;
  const left = Math.max(endsAt - performance.now(), 0);
  face.textContent = String(Math.ceil(left / 1000));
  face.classList.toggle("late", left < 5000);
  face.style.setProperty("--left", String(left / length));
}

setInterval(tick, 200);
