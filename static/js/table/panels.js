// Drawers and dialogs.
import "../lib/dialogs.js";
import { $, $$, on } from "../lib/dom.js";

function toggleDrawer(name) {
  $("#game").classList.toggle("is-chatting", name === "chat" && !$("#drawer-chat.open"));
  for (const tab of $$(".tabs [data-drawer]")) {
    const drawer = $(`#drawer-${tab.dataset.drawer}`);
    const hadFocus = drawer.contains(document.activeElement);
    const isOpen = tab.dataset.drawer === name && !drawer.classList.contains("open");
    drawer.classList.toggle("open", isOpen);
    tab.setAttribute("aria-expanded", isOpen);
    if (isOpen) {
      tab.classList.remove("unread");
      drawer.dispatchEvent(new Event("opening"));
      $("header button", drawer).focus();
    } else if (hadFocus) tab.focus();
  }
}

export function openDialog(id, detail) {
  const dialog = document.getElementById(id);
  $("dialog[open]")?.close();
  if (dialog.dispatchEvent(new CustomEvent("opening", { detail, cancelable: true }))) dialog.showModal();
}

on("click", "[data-drawer]", ({ dataset }) => toggleDrawer(dataset.drawer));
on("click", "[data-open]", ({ dataset }) => openDialog(dataset.open));
on("click", "dialog [data-close]", (button) => button.closest("dialog").close());
on("click", "dialog", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});
addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && toggleDrawer(null));
