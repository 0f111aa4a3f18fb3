// The little that every page needs.
import { $, on } from "./dom.js";
import "./preferences.js";

on("submit", "form[data-confirm]", (form, event) => {
  if (!confirm(form.dataset.confirm)) event.preventDefault();
});

on("click", "[data-copy]", async (button) => {
  const input = $("input", button.parentElement);
  input.select();
  // A page on a home network is plain HTTP, which has no navigator.clipboard.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value).catch(() => document.execCommand("copy"));
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
});

$(".club-tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
