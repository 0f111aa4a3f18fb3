// What a player puts together before sending it: three cards, or a stake for each spot.
import { $, $$, make, on } from "../lib/dom.js";

let stakes = [];
let hint = [];
/** @type {Record<string, number[]>} Each three that make a bull, and what they count as. */
let bulls = {};
/** @type {(stakes: number[]) => void} */
let keepSlip;
let hasSlip = false;

export const pickedCards = () => $$("#mine :checked").map((input) => input.value);
export const pickedStakes = () => stakes;

function showSum() {
  const output = $("#sum");
  $("#dock").classList.toggle("is-picking", Boolean(output && pickedCards().length));
  if (!output) return;
  const counted = bulls[pickedCards().join(" ")];
  const points = counted ?? $$("#mine :checked").map((input) => input.dataset.points);
  const sum = points.reduce((total, each) => total + Number(each), 0);
  let text = points.join(" + ");
  if (points.length > 1 && !Number.isNaN(sum)) text += ` = ${sum}`;
  if (points.length === 3) text += ` · ${counted ? output.dataset.bull : output.dataset.noBull}`;
  if (points.length > 3) text = output.dataset.tooMany;
  if (output.textContent !== text) output.textContent = text;
  $("#show").disabled = points.length !== 3;
}

function showSlip() {
  const slip = $("#slip");
  stakes = slip ? stakes.slice(0, Number(slip.dataset.spots)) : [];
  if (!slip) return;
  const room = stakes.length < slip.dataset.spots ? slip.dataset.limit - stakes.reduce((a, b) => a + b, 0) : 0;
  $("#stakes").replaceChildren(...stakes.map((stake) => make("span", "stake", stake)));
  for (const button of $$("[data-stake]")) button.disabled = Number(button.dataset.stake) > room;
  for (const button of $$("button", slip)) button.disabled = !stakes.length;
}

/** @param {(stakes: number[]) => void} keep Tells the server, whose clock bets what is on the slip. */
export function startPicking(keep) {
  keepSlip = keep;
}

export function syncPicking(you) {
  if (!hasSlip) stakes = you.slip ?? []; // As after a reload.
  hasSlip = Boolean($("#slip"));
  hint = you.hint ?? [];
  bulls = you.bulls ?? {};
  showSum();
  showSlip();
}

on("change", "#mine input", showSum);
on("click", "[data-hint]", ({ dataset }) => {
  for (const input of $$("#mine input")) input.checked = hint.includes(input.value);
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
