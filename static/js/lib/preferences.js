// @ts-check
// What a player chooses for this device.
import { $$, on } from "./dom.js";
import { load, save } from "./storage.js";

/** @type {Record<string, boolean>} */
export const preferences = {
  sound: true,
  voice: true,
  largeText: false,
  fourColours: false,
  peek: false,
  ...load("preferences", {}),
};

function show() {
  document.documentElement.classList.toggle("four-colours", preferences.fourColours);
  document.documentElement.classList.toggle("large-text", preferences.largeText);
  for (const button of $$("[data-preference]")) {
    button.setAttribute("aria-checked", String(preferences[button.dataset.preference]));
  }
}

on("click", "[data-preference]", ({ dataset }) => {
  preferences[dataset.preference] = !preferences[dataset.preference];
  save("preferences", preferences);
  show();
});
show();
