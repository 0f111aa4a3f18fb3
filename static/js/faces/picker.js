// @ts-check
// `face_picker`: a tap saves without leaving the page. The document then hears `face-changed`,
// whose detail is the new picture.
import { $, $$, on } from "../lib/dom.js";
import { crop, readPhoto } from "./cropper.js";

const QUALITY = 0.8;
const PATIENCE_MS = 30_000;
const picker = () => /** @type {HTMLFormElement} */ ($("#face-picker"));
/** Taps are sent in turn, so that the last one is the one that stays. */
let sending = Promise.resolve();

function show(/** @type {string} */ step, error = "") {
  for (const part of $$("[data-step]", picker())) part.hidden = part.dataset.step !== step;
  $(".errors", picker()).textContent = error;
}

async function post(/** @type {string} */ name, /** @type {string | Blob} */ value) {
  const body = new FormData(picker());
  body.set(name, value);
  body.set("in_place", "");
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const answer = await fetch(picker().action, { method: "POST", body, signal: patience.signal });
  const fresh = $("#face-picker", new DOMParser().parseFromString(await answer.text(), "text/html"));
  if (!fresh) throw new Error(answer.statusText);
  if (!answer.ok) return $(".errors", fresh).textContent;
  const hadFocus = picker().contains(document.activeElement);
  picker().replaceWith(fresh);
  const worn = $("[aria-pressed=true]", fresh);
  if (hadFocus) (worn ?? $("#choose-photo")).focus();
  document.dispatchEvent(new CustomEvent("face-changed", { detail: $("img", worn ?? $(".own-photo", fresh)) }));
  return "";
}

/**
 * @param {HTMLElement} button
 * @param {string} name
 * @param {string | Blob} value
 */
function save(button, name, value) {
  button.setAttribute("aria-busy", "true");
  sending = sending.then(async () => {
    const error = await post(name, value).catch(() => picker().dataset.failed);
    button.removeAttribute("aria-busy");
    $(".errors", picker()).textContent = error;
  });
}

on("click", "#face-picker button[name]", (button, event) => {
  event.preventDefault();
  const { name, value, dataset } = /** @type {HTMLButtonElement} */ (button);
  if (!dataset.question || confirm(dataset.question)) save(button, name, value);
});

on("click", "#choose-photo", () => $("[type=file]", picker()).click());

on("change", "#face-picker [type=file]", async (element) => {
  const input = /** @type {HTMLInputElement} */ (element);
  const [file, { mostMb, tooLarge, unreadable }] = [input.files[0], picker().dataset];
  if (!file) return;
  const isSmall = file.size <= Number(mostMb) * 2 ** 20;
  const photo = isSmall && (await readPhoto(file).catch(() => {}));
  input.value = ""; // Or choosing the same file again would be no change.
  if (!photo) return show("choose", isSmall ? unreadable : tooLarge);
  show("crop");
  crop(photo, $("canvas", picker()), $("[type=range]", picker()));
  $("#keep-photo").focus();
});

on("click", "#cancel-photo", () => {
  show("choose");
  $("#choose-photo").focus();
});

on("click", "#keep-photo", (button) => {
  /** @type {HTMLCanvasElement} */
  const canvas = $("canvas", picker());
  // Chromium's toBlob waits for an idle moment, which can take 7 s.
  const jpeg = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  save(button, "photo", new Blob([Uint8Array.from(jpeg, (byte) => byte.charCodeAt(0))], { type: "image/jpeg" }));
});
