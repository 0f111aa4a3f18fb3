// @ts-check
// What flies across the felt. None of it carries anything that is not also written down.
import { $, $$, make } from "../lib/dom.js";
import { seatOf } from "./felt.js";
import { play } from "./sounds.js";
import { say } from "./voice.js";

/** @typedef {{status: string, banker: number | null, paid: number[][]}} Receipt */

const DRAW_TURNS = 8;
const DRAW_TURN_MS = 110;
const THROW_MS = 650;
const MOST_CHIPS = 20;
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {HTMLElement} element
 * @param {Element} within
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function animate(element, within, frames, timing) {
  if (stillness.matches) return;
  element.setAttribute("aria-hidden", "true");
  within.append(element);
  element.animate(frames, timing).onfinish = () => element.remove();
}

/** @typedef {{x: number, y: number}} Point */

/** @returns {Point} */
function middleOf(/** @type {Element | null} */ seat) {
  const { x, y, width, height } = ((seat && $(".avatar", seat)) ?? $("#felt")).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

const at = (/** @type {Point} */ { x, y }, scale = 1, opacity = 1, turns = 0) => ({
  transform: `translate(${x}px, ${y}px) scale(${scale}) rotate(${turns}turn)`,
  opacity,
});

/** An emoji is shown large on a face for a moment. */
function wear(/** @type {Element} */ seat, /** @type {string} */ emoji) {
  $(".emote", seat)?.remove();
  const worn = $(".person", seat).appendChild(make("span", "emote", emoji));
  worn.setAttribute("aria-hidden", "true");
  setTimeout(() => worn.remove(), 2000);
}

/** The speaker's face hops. Words would cover cards there, so only a lone emoji is shown. */
export function speak(/** @type {Element | null} */ seat, /** @type {string} */ text) {
  if (!seat) return;
  if (/^\p{Extended_Pictographic}\uFE0F?$/u.test(text)) wear(seat, text);
  else if (!stillness.matches) {
    $(".avatar", seat).animate({ transform: ["none", "translateY(-12%)", "none"] }, { duration: 280, iterations: 3 });
  }
}

/** @param {{from: number, to: number, emoji: string}} message */
export function gesture({ from, to, emoji }) {
  const target = seatOf(to);
  if (!target) return;
  if (stillness.matches) return wear(target, emoji);
  const [start, end, isEgg] = [middleOf(seatOf(from)), middleOf(target), emoji === "🥚"];
  const top = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 - 50 };
  const flight = [at(start, 0.5), at(top, 1.2, 1, isEgg ? 1 : 0), at(end, 1, 1, isEgg ? 2 : 0)];
  animate(make("span", "flying", emoji), document.body, flight, { duration: THROW_MS });
  const gone = { x: end.x, y: end.y + (isEgg ? 14 : -14) };
  const landing = [at(end), { ...at(end, 1.4), offset: 0.08 }, { ...at(end, 1.3), offset: 0.75 }, at(gone, 1.3, 0)];
  const landed = isEgg ? make("span", "flying splat") : make("span", "flying", emoji);
  animate(landed, document.body, landing, { duration: 1500, delay: THROW_MS });
  const jolt = isEgg ? ["rotate(-16deg)", "rotate(12deg)", "rotate(-6deg)"] : ["scale(1.2)"];
  $(".avatar", target).animate({ transform: ["none", ...jolt, "none"] }, { duration: 400, delay: THROW_MS });
}

/** A light runs round those who made the winning bid, and stops on the banker. */
export function drawBanker() {
  const banker = $(".seat.is-banker");
  const bid = banker && $(".bid", banker)?.dataset.call;
  if (!bid) return;
  say(bid);
  const rivals = $$(".seat:not(.is-banker)").filter((seat) => $(".bid", seat)?.dataset.call === bid);
  if (!rivals.length || stillness.matches) return;
  const round = [...rivals, banker];
  const turns = [...round, ...round, ...round].slice(-DRAW_TURNS);
  for (const [turn, seat] of turns.entries()) {
    $(".halo", seat).animate({ opacity: [1, 1] }, { duration: DRAW_TURN_MS, delay: turn * DRAW_TURN_MS });
  }
  for (const mark of $$(".halo, .banker", banker)) {
    mark.animate({ opacity: [0, 0] }, { duration: (turns.length - 1) * DRAW_TURN_MS });
  }
}

/** 通杀 or 通赔, if the banker met several hands and every one went the same way. */
function sweep(/** @type {Receipt} */ { banker, paid }) {
  if (banker === null || paid.length < 2) return null;
  if (paid.every(([, payee]) => payee === banker)) return $("#felt").dataset.takesAll;
  return paid.every(([payer]) => payer === banker) ? $("#felt").dataset.paysAll : null;
}

/** Ten names would take longer to say than to turn up, so the viewer's and the banker's are called. */
export function callHand(/** @type {Element | null} */ seat) {
  if (!seat?.matches('[data-place="0"], .is-banker')) return;
  for (const verdict of $$(".verdict", seat)) say(verdict.firstChild.textContent);
}

/** Once every hand is up: a sweep's or a great hand's moment, and the chips from loser to winner. */
export function settle(/** @type {Receipt} */ receipt) {
  // Measured before anything is added, so that the page is laid out once and not for each chip.
  const flights = receipt.paid.map((seats) => seats.slice(0, 2).map((seat) => at(middleOf($(`#seat-${seat}`)))));
  const moment = sweep(receipt) ?? $(".seat .verdict.big")?.textContent;
  if (moment) {
    const frames = [
      { opacity: 0, transform: "scaleX(0.2)" },
      { opacity: 1, transform: "none", offset: 0.1 },
      { opacity: 1, offset: 0.85 },
      { opacity: 0 },
    ];
    animate(make("b", "moment", moment), $("#game header"), frames, { duration: 1800 });
  }
  if (sweep(receipt)) say(sweep(receipt));
  play(moment ? "big" : "chips");
  for (const frames of flights) {
    for (let i = 0; i < Math.min(Math.floor(MOST_CHIPS / flights.length), 5); i++) {
      const timing = { duration: 600, delay: i * 90, easing: "ease-in-out" };
      animate(make("i", "flying flying-chip"), document.body, frames, timing);
    }
  }
}
