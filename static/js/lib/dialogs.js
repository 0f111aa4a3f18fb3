// @ts-check
// iOS before 15.4 has no <dialog>. This gives each one the little of it that the table uses.
import { $, $$, make } from "./dom.js";

if (!window.HTMLDialogElement) {
  const veil = make("div", "veil");
  for (const dialog of $$("dialog")) {
    dialog.classList.add("stand-in");
    dialog.setAttribute("role", "dialog");
    dialog.setAttribute("aria-modal", "true");
    const close = () => {
      if (dialog.hasAttribute("open")) veil.remove();
      dialog.removeAttribute("open");
    };
    const showModal = () => {
      dialog.setAttribute("open", "");
      dialog.before(Object.assign(veil, { onclick: close }));
      ($("[autofocus]", dialog) ?? $("button", dialog)).focus();
    };
    Object.defineProperties(dialog, {
      open: { get: () => dialog.hasAttribute("open") },
      close: { value: close },
      showModal: { value: showModal },
    });
  }
}
