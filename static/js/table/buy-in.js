// @ts-check
// The buy-in dialog, which is also for topping up. The bar's chips button carries its figures.
import { $, on } from "../lib/dom.js";
import { latest } from "./latest.js";
import { dialogOf, openDialog } from "./panels.js";

const dialog = dialogOf("buy-in");
/** @type {HTMLInputElement[]} */
const [amount, slider] = [$("#amount"), $("#amount-slider")];
const DOUBLE_TAP_MS = 500;
/** @type {number | undefined} The seat that was tapped. */
let seat;
/** @type {number | undefined} How many there had been when it opened, if it is for a top-up. */
let topUps;
let isAmountOffered = false;
let satAt = -Infinity;

function figures() {
  const { wallet, least, most, topUps } = $("#chips button")?.dataset ?? {};
  return {
    wallet: Number(wallet),
    least: Number(least),
    most: Number(most),
    topUps: topUps ? Number(topUps) : undefined,
  };
}

export function syncBuyIn() {
  if (!dialog.open) return;
  // The seat or the top-up has come through, or there is none to be had any more.
  if (figures().topUps !== topUps || !$("#chips button:enabled")) return dialog.close();
  fill();
}

function fill() {
  const { wallet, least, most } = figures();
  const isPossible = Math.min(most, wallet) >= least;
  $("#buy-in-later").hidden = topUps === undefined || latest.table.phase === "ready";
  $("#buy-in-wallet").textContent = wallet.toLocaleString("en");
  $("#buy-in-full").hidden = most >= least;
  $("#buy-in-broke").hidden = wallet >= least;
  $("#relief").hidden = !$("#chips [data-relief]");
  Object.assign(slider, { min: least, max: Math.min(most, wallet) });
  for (const control of [amount, slider, $("#buy-in-confirm")]) control.toggleAttribute("disabled", !isPossible);
  if (!isAmountOffered) {
    slider.value = slider.max;
    amount.value = isPossible ? slider.max : "";
  }
  isAmountOffered = isPossible;
}

export function startBuyIn(/** @type {(message: object) => boolean} */ send) {
  dialog.addEventListener("opening", (event) => {
    const { detail } = /** @type {CustomEvent<number | null>} */ (event);
    if (!$("#chips button")) {
      event.preventDefault(); // The room keeps a score, so there is nothing to ask.
      if (performance.now() > satAt + DOUBLE_TAP_MS) send({ type: "sit", seat: detail ?? undefined });
      satAt = performance.now();
      return;
    }
    [seat, topUps] = [detail ?? undefined, figures().topUps];
    isAmountOffered = false;
    fill();
  });
  slider.oninput = () => (amount.value = slider.value);
  amount.oninput = () => (slider.value = amount.value.normalize("NFKC").replace(/\D/g, "") || slider.min);
  $("#buy-in-form").onsubmit = (event) => {
    event.preventDefault();
    if (topUps === undefined) send({ type: "sit", amount: amount.value, seat });
    else send({ type: "top_up", amount: amount.value, top_ups: topUps });
    seat = undefined; // If it has just been taken, the next try takes any.
  };
  on("click", "#buy-in-leave", ({ dataset }) => {
    if (topUps === undefined) location.assign(dataset.url);
    else openDialog("exit-dialog");
  });
  on("click", "[data-sit]", ({ dataset }) => {
    if (latest.you.seat !== null) openDialog("invite");
    else if ($('#prompt [data-open="buy-in"], #chips button:enabled')) openDialog("buy-in", Number(dataset.sit));
  });
}
