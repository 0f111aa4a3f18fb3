// @ts-check
// Brief notices at the table, which go away by themselves.
import { $, $$, make } from "./dom.js";

const shelf = $("#toasts");
const TOAST_MS = 4500;

export function toast(/** @type {string} */ content) {
  // An open dialog covers the rest of the page, and hides it from screen readers.
  ($("dialog[open]") ?? $("#game")).append(shelf);
  const note = make("div", "", content);
  shelf.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

for (const note of $$("p", shelf)) setTimeout(() => note.remove(), TOAST_MS);
