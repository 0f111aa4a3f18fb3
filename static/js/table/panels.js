// @ts-check
// Opening and closing the table's drawers and dialogs.
import "../lib/dialogs.js";
import { $, $$, on } from "../lib/dom.js";

/** @type {string | null} */
let openDrawer = null;

function showDrawer(/** @type {string | null} */ name) {
  openDrawer = name;
  $("#game").classList.toggle("is-chatting", name === "chat");
  for (const tab of $$(".bar [data-drawer]")) {
    const drawer = $(`#drawer-${tab.dataset.drawer}`);
    const hadFocus = drawer.contains(document.activeElement);
    const isOpen = tab.dataset.drawer === name;
    drawer.classList.toggle("open", isOpen);
    tab.setAttribute("aria-expanded", String(isOpen));
    if (isOpen) {
      tab.classList.remove("unread");
      drawer.dispatchEvent(new Event("opening"));
      $("header button", drawer).focus();
    } else if (hadFocus) tab.focus();
  }
}

export const dialogOf = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

/**
 * The dialog is first sent an `opening` event, which can be cancelled.
 * @param {string} id
 * @param {unknown} [detail] For that event.
 */
export function openDialog(id, detail) {
  const dialog = dialogOf(id);
  /** @type {HTMLDialogElement} */ ($("dialog[open]"))?.close();
  if (dialog.dispatchEvent(new CustomEvent("opening", { detail, cancelable: true }))) dialog.showModal();
}

on("click", "[data-drawer]", ({ dataset }) => showDrawer(dataset.drawer === openDrawer ? null : dataset.drawer));
on("click", "[data-open]", ({ dataset }) => openDialog(dataset.open));
on("click", "dialog [data-close]", (button) => button.closest("dialog").close());
on("click", "dialog", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialogOf(dialog.id).close();
});
addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && showDrawer(null));
