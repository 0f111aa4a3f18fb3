// @ts-check
// The TV view: the public table, and nothing to touch.
import "./awake.js";
import { setClock } from "./clock.js";
import { drawBanker, gesture, settle } from "./effects.js";
import { paint, placeSeats, showRoom } from "./felt.js";
import { listen } from "./socket.js";

let phase = "";

listen(async (/** @type {any} */ message) => {
  if (message.type === "gesture") gesture(message);
  if (message.type !== "table") return;
  placeSeats(message.table.size, 0);
  showRoom(message.table);
  setClock(message);
  await paint(message.html);
  if (phase === "bid" && message.table.phase !== "bid") drawBanker();
  phase = message.table.phase;
  if (message.receipt) settle(message.receipt);
});
