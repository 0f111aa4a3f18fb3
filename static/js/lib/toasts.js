// Brief notices.
import { $, $$, make } from "./dom.js";

const shelf = $("#toasts");
const TOAST_MS = 4500;

export function toast(content) {
  // An open dialog covers the rest of the page, and hides it from screen readers.
  ($("dialog[open]") ?? $("#game")).append(shelf);
  const note = make("div", "", content);
  shelf.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

setTimeout(() => $$(":scope > p", shelf).forEach((note) => note.remove()), TOAST_MS);
