// @ts-check
// The rules editor's rows of choices. They hold nothing: they fill in the form's fields, and show what those hold.
import { $, $$ } from "./dom.js";

/** From the least. It settles the rank of special hands that pay the same. */
const USUAL_ORDER = "pair tonku four_flowers straight five_flowers flush full_house bomb five_small straight_flush";
const BULL_BULL = "multipliers.bull_bull";

/** @type {(name: string) => HTMLInputElement} */
const field = (name) => $(`#rules [name="${name}"]`);
/** @type {(name: string) => number} */
const numberIn = (name) => Number(field(name).value.normalize("NFKC"));
/** @type {(value: unknown) => string} */
const plain = (value) =>
  String(value)
    .normalize("NFKC")
    .split(/[\s,、/]+/)
    .filter(Boolean)
    .join("/");
/** @type {(button: HTMLElement, isOn: boolean) => void} */
const press = (button, isOn) => button.setAttribute("aria-pressed", String(isOn));

export function showChoices() {
  for (const button of $$("[data-values]")) {
    const values = Object.entries(JSON.parse(button.dataset.values));
    press(
      button,
      values.every(([name, value]) => plain(field(name).value) === plain(value)),
    );
  }
  for (const button of $$("[data-other]")) {
    const isOther = !$("[data-values][aria-pressed=true]", button.parentElement);
    press(button, isOther);
    $("small", button).textContent = isOther ? plain(field(button.dataset.other).value) : "";
  }
  for (const button of $$("[data-rank]")) {
    const isOn = Boolean(field(button.dataset.rank).value);
    press(button, isOn);
    $("small", button).textContent = isOn ? `×${field(button.dataset.pays).value}` : "";
  }
}

/**
 * One that is switched on pays no less than bull-bull, and is ranked by what it pays.
 * @param {HTMLElement} button
 */
function switchSpecial(button) {
  const { rank, pays } = button.dataset;
  const ladder = $$("[data-rank]")
    .filter((each) => each !== button && field(each.dataset.rank).value)
    .sort((a, b) => numberIn(a.dataset.rank) - numberIn(b.dataset.rank));
  if (field(rank).value) field(rank).value = "";
  else {
    if (numberIn(pays) < numberIn(BULL_BULL)) field(pays).value = field(BULL_BULL).value;
    const usual = (/** @type {string} */ name) => USUAL_ORDER.split(" ").indexOf(name.split(".")[1]);
    const above = ladder.findIndex(
      ({ dataset }) => (numberIn(dataset.pays) - numberIn(pays) || usual(dataset.pays) - usual(pays)) > 0,
    );
    ladder.splice(above < 0 ? ladder.length : above, 0, button);
  }
  for (const [place, each] of ladder.entries()) field(each.dataset.rank).value = String(place + 1);
}

/** Special hands move with bull-bull, so that a better hand never pays less. */
function followBullBull(/** @type {number} */ before) {
  const now = numberIn(BULL_BULL);
  if (now === before) return;
  for (const { dataset } of $$("[data-rank]")) {
    const moved = numberIn(dataset.pays) + now - before;
    field(dataset.pays).value = String(Math.max(moved || 0, field(dataset.rank).value ? now : 1));
  }
}

/** @param {HTMLElement} button */
export function choose(button) {
  const { values, also, rank } = button.dataset;
  if (rank) return switchSpecial(button);
  if (button.getAttribute("aria-pressed") === "true") return;
  const before = numberIn(BULL_BULL);
  for (const [name, value] of Object.entries({ ...JSON.parse(values), ...JSON.parse(also) })) field(name).value = value;
  if (BULL_BULL in JSON.parse(values)) followBullBull(before);
}

/** @param {HTMLElement} input */
export function goTo(input) {
  input.closest("details")?.setAttribute("open", "");
  input.focus({ preventScroll: true });
  input.scrollIntoView({ block: "center" });
}
