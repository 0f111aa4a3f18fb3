// @ts-check
// A night's page and its TV: kept fresh, and taking each player to their table.
import "../lib/awake.js";
import { $, $$, morph, on } from "../lib/dom.js";
import "./night-times.js";
import { lineOf, showPicture } from "../lib/share.js";
import { load, save } from "../lib/storage.js";

const REFRESH_MS = 3000;
const PATIENCE_MS = 8000;
const live = $("#live");
let timer = 0;

/** Once for each table, so that Back does not throw them forward again. */
function usher() {
  const table = $("#my-table")?.getAttribute("href");
  if (!table || table === load("ushered", "")) return;
  save("ushered", table);
  location.assign(table);
}

async function fetchAgain() {
  const patience = new AbortController();
  const { signal } = patience;
  setTimeout(() => patience.abort(), PATIENCE_MS);
  /** @type {HTMLFormElement} */
  const arrival = $("#arrive");
  if (arrival) await fetch(arrival.action, { method: "POST", body: new FormData(arrival), redirect: "manual", signal });
  const answer = await fetch(live.dataset.url, { redirect: "manual", signal });
  if (answer.status >= 500) throw new Error(answer.statusText);
  if (answer.ok) await morph(live, await answer.text());
  else location.reload(); // They are no longer let in, and the page says why.
}

async function refresh() {
  if (!document.hidden && !$("[data-over]")) {
    $("#stale").hidden = await fetchAgain().then(
      () => true,
      () => false,
    );
    usher();
  }
  clearTimeout(timer);
  timer = setTimeout(refresh, REFRESH_MS);
}

on("click", "#share-podium", () => {
  const panel = $("#share");
  const rows = $$(".leaders tbody tr").map((row, place) =>
    lineOf(row, $(".number", row), ["🥇", "🥈", "🥉"][place] ?? `${place + 1}.`),
  );
  showPicture([panel.dataset.title, `${panel.dataset.club} · ${$("time").textContent}`], rows);
  panel.hidden = false;
  panel.scrollIntoView();
});

document.addEventListener("visibilitychange", refresh);
refresh();
