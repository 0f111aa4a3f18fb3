// The card that opens when a seat is tapped.
import { isMuted, setMuted } from "./chat.js";
import { $, $$, on } from "./dom.js";
import { openDialog } from "./panels.js";

const dialog = $("#player");
const mute = $("#mute");

export const cardTarget = (button) => (dialog.contains(button) ? Number(dialog.dataset.target) : undefined);

on("click", ".seat [data-member]", (plate) => {
  const { member, bot } = plate.dataset;
  const game = $("#game").dataset;
  const facts = {
    self: member === game.me,
    other: member !== game.me,
    person: member !== game.me && bot === undefined,
    host: game.host === "true",
    fixed: game.bankerMode === "fixed",
  };
  for (const part of $$("[data-for]", dialog)) part.hidden = !part.dataset.for.split(" ").every((fact) => facts[fact]);
  dialog.dataset.target = member;
  mute.setAttribute("aria-checked", isMuted(member));
  $("#player-card").replaceChildren(...plate.cloneNode(true).childNodes);
  openDialog("player");
});

mute.onclick = () => {
  setMuted(dialog.dataset.target, !isMuted(dialog.dataset.target));
  mute.setAttribute("aria-checked", isMuted(dialog.dataset.target));
};
