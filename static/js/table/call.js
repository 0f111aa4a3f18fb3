// @ts-check
// The host's dialog for the link to the group's voice call.
import { $ } from "../lib/dom.js";
import { dialogOf } from "./panels.js";

/** An invitation has its link near the top, and a socket's message is bounded. */
const MOST_CHARACTERS = 1200;
const dialog = dialogOf("call-link");
/** @type {HTMLTextAreaElement} */
const box = $("#call-text");

export function startCall(/** @type {(message: object) => boolean} */ send) {
  dialog.addEventListener("opening", () => (box.value = $("[data-link]").dataset.link));
  $("form", dialog).onsubmit = (event) => {
    event.preventDefault();
    send({ type: "call_link", text: [...box.value].slice(0, MOST_CHARACTERS).join("") });
  };
}

/** It stays open on a refusal, so that what was pasted is not lost. */
export const closeCall = () => dialog.close();
