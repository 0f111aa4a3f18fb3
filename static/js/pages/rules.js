// @ts-check
// The rules editor: as the form changes, bring in the server's odds and its reasons.
import "./page.js";
import { $, $$, morph, on } from "../lib/dom.js";
import { choose, goTo, showChoices } from "../lib/rule-choices.js";

/** @type {HTMLFormElement} */
const form = $("#rules");
let timer = 0;
let latest = 0;

async function preview() {
  const mine = ++latest;
  const body = new FormData(form);
  body.delete("file");
  const response = await fetch(location.href, { method: "POST", body }).catch(/** @returns {null} */ () => null);
  const html = response?.ok && (await response.text());
  if (!html || mine !== latest) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  if (!$("#faults", page)) $("#faults")?.remove();
  for (const part of $$("[data-live], .errors", page)) {
    await morph(document.getElementById(part.id), part.innerHTML);
  }
  for (const input of $$("input[id], select[id]", form)) {
    const isWrong = page.getElementById(input.id).getAttribute("aria-invalid") === "true";
    input.setAttribute("aria-invalid", String(isWrong));
    input.setAttribute("aria-describedby", `${input.id}_error`);
    if (isWrong) input.closest("details")?.setAttribute("open", "");
  }
}

// Enter in a setting shows its effect where the reader is, rather than loading the page again.
form.addEventListener("keydown", (event) => {
  const isInSetting = /** @type {Element} */ (event.target).matches(".field input, td input");
  if (event.key !== "Enter" || event.isComposing || !isInSetting) return;
  event.preventDefault();
  preview();
});

// A draw among volunteers is a bid with these two settings, and the form shows what it will apply.
const FREE_BID = { top_bid: "1", cards_seen: "0" };
function matchFreeBid(/** @type {EventTarget} */ edited) {
  const { banker } = form;
  if (banker.value !== "free_bid") return;
  for (const [name, value] of Object.entries(FREE_BID)) {
    if (edited === banker) form[name].value = value;
    else if (form[name].value !== value) banker.value = "bid";
  }
}

function changed() {
  showChoices();
  clearTimeout(timer);
  timer = setTimeout(preview, 200);
}

form.addEventListener("input", ({ target }) => {
  matchFreeBid(target);
  changed();
});
on("click", "[data-values], [data-rank]", (button) => {
  choose(button);
  changed();
});
on("click", "[data-other]", (button) => goTo(form[button.dataset.other]));

// After Back, the browser has put back what the fields held.
addEventListener("pageshow", showChoices);
showChoices();
if (matchMedia("(min-width: 860px)").matches) $("#odds").setAttribute("open", "");
