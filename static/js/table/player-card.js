// The card that opens when a seat is tapped.
import { isMuted, setMuted } from "./chat.js";
import { $, $$, on } from "../lib/dom.js";
import { openDialog } from "./panels.js";

const dialog = $("#player");
const mute = $("#mute");

export const cardTarget = (button) => (dialog.contains(button) ? Number(dialog.dataset.target) : undefined);

/** Offer only what can be done to this player now. */
function fill(/** @type {HTMLElement} */ plate) {
  const { member, bot, going, isHost } = plate.dataset;
  const game = $("#game").dataset;
  const facts = {
    self: member === game.me,
    other: member !== game.me,
    person: member !== game.me && bot === undefined,
    here: going === undefined,
    heir: isHost === undefined,
    host: game.host === "true" && game.closed === undefined,
    fixed: game.bankerMode === "fixed",
  };
  for (const part of $$("[data-for]", dialog)) part.hidden = !part.dataset.for.split(" ").every((fact) => facts[fact]);
  dialog.dataset.target = member;
  mute.setAttribute("aria-checked", isMuted(member));
  $("#player-card").replaceChildren(...plate.cloneNode(true).childNodes);
}

export function syncCard() {
  if (!dialog.open) return;
  const plate = $(`.seat [data-member="${dialog.dataset.target}"]`);
  if (plate) fill(plate);
  else dialog.close();
}

on("click", ".seat [data-member]", (plate) => {
  fill(plate);
  openDialog("player");
});

mute.onclick = () => {
  setMuted(dialog.dataset.target, !isMuted(dialog.dataset.target));
  mute.setAttribute("aria-checked", isMuted(dialog.dataset.target));
};
