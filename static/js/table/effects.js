// @ts-check
// What flies across the felt. None of it carries anything that is not also written down.
import { $, $$, make } from "../lib/dom.js";
import { beatMs, seatOf } from "./felt.js";
import { play } from "./sounds.js";
import { say } from "./voice.js";

/** @typedef {{status: string, banker: number | null, paid: number[][]}} Receipt */

const DRAW_TURNS = 8;
const DRAW_TURN_MS = 110;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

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

function at(/** @type {Element | null} */ seat, scale = 1, opacity = 1) {
  const { x, y, width, height } = ($(".avatar", seat ?? document) ?? $("#felt")).getBoundingClientRect();
  return { transform: `translate(${x + width / 2}px, ${y + height / 2}px) scale(${scale})`, opacity };
}

export function bubble(/** @type {Element | null} */ seat, /** @type {string} */ text) {
  if (!seat) return;
  $(".bubble", seat)?.remove();
  const said = seat.appendChild(make("p", "bubble", text));
  setTimeout(() => said.remove(), 3000);
}

/** @param {{from: number, to: number, emoji: string}} message */
export function gesture({ from, to, emoji }) {
  const target = seatOf(to);
  if (!target) return;
  if (stillness.matches) return bubble(target, emoji);
  const frames = [at(seatOf(from), 0.5), at(target), at(target, 1.8), at(target, 1.8, 0)];
  animate(make("span", "flying", emoji), document.body, frames, { duration: 1800, easing: "ease-out" });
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
  const lit = { boxShadow: "0 0 0 3px #f2c45e, 0 0 1.5em #f2c45e" };
  for (const [turn, seat] of turns.entries()) {
    seat.animate([lit, lit], { duration: DRAW_TURN_MS, delay: turn * DRAW_TURN_MS });
  }
}

/** 通杀 or 通赔, if the banker met several hands and every one went the same way. */
function sweep(/** @type {Receipt} */ { banker, paid }) {
  if (banker === null || paid.length < 2) return null;
  if (paid.every(([, payee]) => payee === banker)) return $("#felt").dataset.takesAll;
  return paid.every(([payer]) => payer === banker) ? $("#felt").dataset.paysAll : null;
}

/** Ten names would take longer to say than to turn up, so the viewer's and the banker's are called. */
function callHands(/** @type {string | null} */ ending) {
  const called = new Set($$('.seat[data-place="0"]:not(.is-banker) .verdict').concat($$(".seat.is-banker .verdict")));
  for (const verdict of called) {
    const turn = Number(getComputedStyle(verdict).getPropertyValue("--turn"));
    setTimeout(() => say(verdict.firstChild.textContent), turn * beatMs());
  }
  if (ending) setTimeout(() => say(ending), $$(".seat.is-shown").length * beatMs());
}

/** As the hands are turned up in turn: a sweep's or a big hand's moment, and then the chips. */
export function settle(/** @type {Receipt} */ receipt) {
  if (receipt.status !== "completed") return;
  // Measured before anything is added, so that the page is laid out once and not for each chip.
  const flights = receipt.paid.map((seats) => seats.slice(0, 2).map((seat) => at($(`#seat-${seat}`))));
  const revealed = $$(".seat.is-shown").length * beatMs();
  const moment = sweep(receipt) ?? $(".felt .verdict.big")?.textContent;
  if (moment) {
    const frames = [
      { opacity: 0, transform: "scaleY(3)" },
      { opacity: 1, transform: "none", offset: 0.15 },
      { opacity: 1, offset: 0.8 },
      { opacity: 0 },
    ];
    animate(make("b", "moment", moment), $("#felt"), frames, { duration: 1400, delay: revealed });
  }
  callHands(sweep(receipt));
  play(moment ? "big" : "chips", revealed / 1000);
  for (const frames of flights) {
    for (let i = 0; i < (flights.length > 4 ? 2 : 4); i++) {
      const timing = { duration: 550, delay: revealed + i * 80, easing: "ease-in-out" };
      animate(make("i", "flying flying-chip"), document.body, frames, timing);
    }
  }
}
