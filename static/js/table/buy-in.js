// The buy-in dialog, which is also for topping up. The bar's chips button carries its figures.
import { $, on } from "../lib/dom.js";
import { openDialog } from "./panels.js";

const [dialog, amount, slider] = [$("#buy-in"), $("#amount"), $("#amount-slider")];
const DOUBLE_TAP_MS = 500;
let seat, topUps;
let satAt = -Infinity;

function figures() {
  const { wallet, least, most, topUps } = $("#chips button")?.dataset ?? {};
  return { wallet: Number(wallet), least: Number(least), most: Number(most), topUps: topUps && Number(topUps) };
}

export function syncBuyIn(phase) {
  if (!dialog.open) return;
  // The seat or the top-up has come through, or there is none to be had any more.
  if (figures().topUps !== topUps || !$("#chips button:enabled")) return dialog.close();
  $("#buy-in-later").hidden = topUps === undefined || phase === "ready";
  fill();
}

function fill() {
  const { wallet, least, most } = figures();
  const wasImpossible = amount.disabled;
  $("#buy-in-wallet").textContent = wallet.toLocaleString("en");
  $("#buy-in-full").hidden = most >= least;
  $("#buy-in-broke").hidden = wallet >= least;
  $("#relief").hidden = !$("#chips [data-relief]");
  Object.assign(slider, { min: least, max: Math.min(most, wallet) });
  amount.disabled = slider.disabled = $("#buy-in-confirm").disabled = Math.min(most, wallet) < least;
  if (wasImpossible) amount.value = amount.disabled ? "" : (slider.value = slider.max);
}

export function startBuyIn(send) {
  dialog.addEventListener("opening", (event) => {
    const { detail } = event;
    if (!$("#chips button")) {
      event.preventDefault(); // The room keeps a score, so there is nothing to ask.
      if (performance.now() > satAt + DOUBLE_TAP_MS) send({ type: "sit", seat: detail ?? undefined });
      satAt = performance.now();
      return;
    }
    [seat, topUps] = [detail ?? undefined, figures().topUps];
    $("#buy-in-later").hidden = topUps === undefined || $("#game").dataset.phase === "ready";
    amount.disabled = true;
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
    if ($("#game").dataset.seated === "true") openDialog("invite");
    else if ($('#prompt [data-open="buy-in"], #chips button:enabled')) openDialog("buy-in", Number(dataset.sit));
  });
}
