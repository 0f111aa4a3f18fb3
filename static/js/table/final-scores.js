// @ts-check
// The end of a sitting: its scores, their picture, and Play again.
import { $, $$, on } from "../lib/dom.js";
import { showFinalScores } from "../lib/share.js";
import { showSent } from "./attention.js";
import { dialogOf, openDialog } from "./panels.js";

/** @import { Update } from "./latest.js" */

/** Long enough for the last hand to be turned up and read. */
const AFTER_A_HAND_MS = 6000;
const isOffered = () => Boolean($('#prompt [data-open="final"]'));
const again = () => $("#prompt [data-send*=play_again]");

/** @type {(update: Update, isFirst: boolean) => void} */
export function syncFinalScores({ html, receipt }, isFirst) {
  if (!isFirst && html["final-scores"]?.trim()) {
    setTimeout(() => $("dialog[open]") ?? (isOffered() && openDialog("final")), receipt ? AFTER_A_HAND_MS : 0);
  }
  if (!html.prompt) return;
  if (!isOffered()) for (const id of ["final", "share"]) dialogOf(id).close();
  // The dialogs cover the prompt, so they repeat that the next sitting is about to start.
  for (const note of $$(".next-sitting")) note.textContent = $("#prompt .urgent")?.textContent ?? "";
  for (const button of $$("[data-again]")) button.hidden = !again();
}

export function startFinalScores(/** @type {(message: object) => boolean} */ send) {
  $("#share").addEventListener("opening", showFinalScores);
  on("click", "[data-again]", () => again() && send(JSON.parse(again().dataset.send)) && showSent(again()));
}
