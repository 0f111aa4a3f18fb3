// @ts-check
// What a player puts together before sending it: three cards, or a stake for each spot.
import { $, $$, make, on } from "../lib/dom.js";
import { latest } from "./latest.js";

/** @type {number[]} */
let stakes = [];
/** @type {(stakes: number[]) => void} */
let keepSlip;
let hasSlip = false;

const cardBoxes = () => /** @type {HTMLInputElement[]} */ ($$("#mine input"));
const tickedBoxes = () => cardBoxes().filter((box) => box.checked);

export const pickedCards = () => tickedBoxes().map((box) => box.value);
export const pickedStakes = () => stakes;

const total = (/** @type {number[]} */ all) => all.reduce((a, b) => a + b, 0);

function showSum() {
  const output = $("#sum");
  $("#dock").classList.toggle("is-picking", Boolean(output && pickedCards().length));
  if (!output) return;
  const counted = latest.you.bulls?.[pickedCards().join(" ")];
  const points = counted ?? tickedBoxes().map((box) => box.dataset.points);
  const sum = total(points.map(Number));
  let text = points.join(" + ");
  if (points.length > 1 && !Number.isNaN(sum)) text += ` = ${sum}`;
  if (points.length === 3) text += ` · ${counted ? output.dataset.bull : output.dataset.noBull}`;
  if (points.length > 3) text = output.dataset.tooMany;
  if (output.textContent !== text) output.textContent = text;
  $("#show").toggleAttribute("disabled", points.length !== 3);
}

function showSlip() {
  const slip = $("#slip");
  const spots = Number(slip?.dataset.spots ?? 0);
  stakes = stakes.slice(0, spots);
  if (!slip) return;
  const room = stakes.length < spots ? Number(slip.dataset.limit) - total(stakes) : 0;
  $("#stakes").replaceChildren(...stakes.map((stake) => make("span", "stake", String(stake))));
  for (const button of $$("[data-stake]")) button.toggleAttribute("disabled", Number(button.dataset.stake) > room);
  for (const button of $$("button", slip)) button.toggleAttribute("disabled", !stakes.length);
}

/** @param {(stakes: number[]) => void} keep Tells the server, whose clock bets what is on the slip. */
export function startPicking(keep) {
  keepSlip = keep;
}

export function syncPicking() {
  if (!hasSlip) stakes = latest.you.slip ?? []; // As after a reload.
  hasSlip = Boolean($("#slip"));
  showSum();
  showSlip();
}

on("change", "#mine input", showSum);
on("click", "[data-hint]", ({ dataset }) => {
  const hint = latest.you.hint ?? [];
  for (const box of cardBoxes()) box.checked = hint.includes(box.value);
  showSum();
  if (hint.length) return;
  $("#sum").textContent = dataset.none;
  $("#dock").classList.add("is-picking");
});
on("click", "[data-stake]", ({ dataset }) => {
  stakes.push(Number(dataset.stake));
  showSlip();
  keepSlip(stakes);
  if (!$("[data-stake]:focus:enabled")) $("#slip .primary").focus();
});
on("click", "[data-clear]", () => {
  stakes = [];
  showSlip();
  keepSlip(stakes);
});
