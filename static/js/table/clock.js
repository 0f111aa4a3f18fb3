// The countdown. It follows the server's time, whatever this device's clock says.
import { $ } from "../lib/dom.js";
import { isCut } from "../fairness/fair.js";

const face = $("#clock");
let deadline = null;
let endsAt, length;

export function setClock({ table, now, receivedAt }) {
  const next = isCut(table.phase) ? null : table.deadline;
  endsAt = receivedAt + (next - now) * 1000;
  if (next !== deadline) length = endsAt - receivedAt;
  deadline = next;
  tick();
}

function tick() {
  face.hidden = deadline === null;
  if (face.hidden) return;
  const left = Math.max(endsAt - performance.now(), 0);
  face.textContent = Math.ceil(left / 1000);
  face.classList.toggle("late", left < 5000);
  face.style.setProperty("--left", left / length);
}

setInterval(tick, 200);
