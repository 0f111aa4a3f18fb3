// @ts-check
// Making it plain whose move it is: the title, a sound, the focus, and words for a screen reader.
import { $, $$ } from "../lib/dom.js";
import { isCut } from "../fairness/fair.js";
import { prefixTitle } from "./felt.js";
import { play } from "./sounds.js";

/** @import { Update } from "./latest.js" */

const SETTLE_MS = 300;
const [game, prompt] = [$("#game"), $("#prompt")];
/** @type {Set<Element>} The parts whose buttons have only just changed. */
const held = new Set();
let [lastTurn, lastSaid, timer] = ["", "", 0];
let usesKeyboard = false;

addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);

/** A tap that was on its way as the buttons changed must not press the new one beneath it. */
export function holdButtons(/** @type {Element} */ within) {
  held.add(within);
  within.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => {
    for (const part of held) part.classList.remove("settling");
    held.clear();
  }, SETTLE_MS);
}

export const isHeld = (/** @type {Element} */ button) => [...held].some((part) => part.contains(button));

/** On a slow line the answer takes a while, and the tap must not look lost meanwhile. */
export function showSent(/** @type {HTMLElement} */ button) {
  button.classList.add("sent");
}

export function forgetSent() {
  for (const button of $$(".sent")) button.classList.remove("sent");
}

export function drawAttention(/** @type {Update} */ { table, you }) {
  const isMine = you.turn && !you.autoplay && !isCut(table.phase);
  const turn = isMine ? `${table.hand} ${table.phase} ${you.spot}` : "";
  game.classList.toggle("my-turn", isMine);
  prefixTitle(isMine ? `▶ ${game.dataset.yourMove} · ` : "");
  if (turn && turn !== lastTurn) nudge(table.phase);
  lastTurn = turn;

  const cards = isMine ? $$("#mine .card[aria-label]").map((card) => card.getAttribute("aria-label")) : [];
  const parts = [...$$("#result p"), $("#how") ?? $(".ask")].map((part) => part?.textContent.trim());
  const words = [...cards, ...parts].join(" · ");
  if (words !== lastSaid) $("#announcer").textContent = lastSaid = words;
}

function nudge(/** @type {string} */ phase) {
  if (phase !== "ready") {
    play(phase === "arrange" ? "deal" : "turn");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  }
  const focus = document.activeElement;
  if (usesKeyboard && (focus === document.body || focus.closest("#dock"))) {
    ($("#mine input:enabled") ?? $(".primary:enabled", prompt) ?? $("button:enabled", prompt))?.focus();
  }
}
