// @ts-check
// The TV view: the public table, and nothing to touch.
import "./page.js";
import "../lib/awake.js";
import { setClock } from "../table/clock.js";
import { drawBanker, gesture, settle } from "../table/effects.js";
import { paint, placeSeats, showRoom } from "../table/felt.js";
import { listen } from "../lib/socket.js";

let phase = "";

listen(async (message) => {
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
