// @ts-check
// Hand after hand with no tap between: Stay ready, and autoplay.
import { $, $$, on } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { isHeld } from "./attention.js";
import { latest } from "./latest.js";

/** The second tap of a double tap on Autoplay must not take the seat straight back. */
const DOUBLE_TAP_MS = 700;
const FINGER_PX = 30;
const game = $("#game");
const key = `stay-ready:${game.dataset.room}`;
/** @type {(message: object) => boolean} */
let send;
/** @type {() => void} */
let sayReady;
let timer = 0;
let committedTo = 0;
/** @type {MouseEvent | undefined} */
let handOver;

/** Call it after each update is painted. */
export function syncPace() {
  const { table, you, now, receivedAt } = latest;
  if (you.seat === null && load(key, false)) save(key, false);
  for (const button of $$("[data-stay-ready]")) button.setAttribute("aria-checked", load(key, false));
  clearTimeout(timer);
  if (table.phase !== "ready" || !you.turn || you.new_rules) return;
  if (you.autoplay && committedTo !== table.hand) {
    committedTo = table.hand; // The table says Ready, but the commitment is still this page's own.
    sayReady();
  } else if (load(key, false) && $("#prompt [data-stay-ready]")) {
    const readUntil = Math.min(table.result_until ?? now, (table.deadline ?? Infinity) - 1);
    timer = setTimeout(sayReady, receivedAt + (readUntil - now) * 1000 - performance.now());
  }
}

/**
 * @param {(message: object) => boolean} sendMessage
 * @param {() => void} sendReady
 */
export function startPace(sendMessage, sendReady) {
  [send, sayReady] = [sendMessage, sendReady];
  on("click", "[data-stay-ready]", (button) => {
    if (isHeld(button)) return;
    save(key, !load(key, false));
    syncPace();
  });
  on("click", "[data-send*=autoplay]", (_button, event) => (handOver = event));
  game.addEventListener("click", takeBack, true);
}

/** @param {MouseEvent} event */
function takeBack(event) {
  if (!latest?.you.autoplay) return;
  const isSecondTap =
    handOver &&
    event.timeStamp - handOver.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.x - handOver.x, event.y - handOver.y) < FINGER_PX;
  if (!isSecondTap) send({ type: "autoplay", on: false });
  if (/** @type {Element} */ (event.target).closest(".felt, .dock")) event.stopPropagation();
}
