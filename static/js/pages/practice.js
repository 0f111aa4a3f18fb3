// @ts-check
// A round of practice: one question at a time, against the clock if the round has one.
import "./page.js";
import { $, $$, on } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";

/** The second tap of a double tap must not press whatever has just appeared beneath it. */
const SETTLE_MS = 350;
const TICK_MS = 100;
const drill = $("#drill");
const questions = $$(".question");
const allowedMs = Number(drill.dataset.seconds) * 1000;
let current = $("#before");
let isOpen = false;
/** @type {Set<string>} The cards picked for this question. */
const picked = new Set();
let changedAt = -SETTLE_MS;
let [right, spentMs, clock] = [0, 0, 0];

const hasSettled = () => performance.now() - changedAt >= SETTLE_MS;

function next() {
  current.hidden = true;
  current = /** @type {HTMLElement} */ (current.nextElementSibling);
  current.hidden = false;
  current.focus();
  picked.clear();
  changedAt = performance.now();
  isOpen = questions.includes(current);
  if (!isOpen) showScore();
  else if (allowedMs) clock = setInterval(tick, TICK_MS);
}

function tick() {
  const left = 1 - (performance.now() - changedAt) / allowedMs;
  $("progress", current).setAttribute("value", String(Math.max(left, 0)));
  if (left <= 0) answer(null);
}

/** @param {string | null} given Null when the time is up. */
function answer(given) {
  /** @type {string[]} */
  const answers = JSON.parse(current.dataset.answers);
  const isRight = answers.includes(given);
  clearInterval(clock);
  isOpen = false;
  right += Number(isRight);
  spentMs += Math.min(performance.now() - changedAt, allowedMs);
  changedAt = performance.now();

  const shown = (isRight ? given : answers[0]).split(" ");
  for (const button of $$("[data-card], [data-answer]", current)) {
    button.setAttribute("disabled", "");
    button.classList.toggle("best", shown.includes(button.dataset.card ?? button.dataset.answer));
  }
  $(".after", current).hidden = false;
  $(".note", current).classList.add(isRight ? "success" : "error");
  $(".outcome", current).textContent = drill.dataset[isRight ? "right" : given === null ? "late" : "wrong"];
  $("[data-next]", current).focus({ preventScroll: true });
  $("[data-next]", current).scrollIntoView({ block: "nearest" });
}

function showScore() {
  $("#score-now").textContent = `${right} / ${questions.length}`;
  if (!allowedMs) return;
  const key = `fastest-${drill.dataset.name}`;
  if (right === questions.length && spentMs < load(key, Infinity)) save(key, spentMs);
  const seconds = (/** @type {number} */ ms) => (ms ? (ms / 1000).toFixed(1) : "–");
  $("#score-seconds").textContent = seconds(spentMs);
  $("#score-best").textContent = seconds(load(key, 0));
}

on("click", "[data-next]", () => hasSettled() && !isOpen && next());
on("click", "[data-answer]", (button) => hasSettled() && isOpen && answer(button.dataset.answer));
on("click", "[data-card]", (button) => {
  if (!hasSettled() || !isOpen) return;
  const { card } = button.dataset;
  if (!picked.delete(card)) picked.add(card);
  button.setAttribute("aria-pressed", String(picked.has(card)));
  const dealt = $$("[data-card]", current).map((each) => each.dataset.card);
  if (picked.size === 3) answer(dealt.filter((each) => picked.has(each)).join(" "));
});
