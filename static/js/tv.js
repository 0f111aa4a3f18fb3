// The TV view: the public table, and nothing to touch.
import { setClock } from "./clock.js";
import { $ } from "./dom.js";
import { gesture, settle } from "./effects.js";
import { paint, placeSeats, showRoom } from "./felt.js";
import { connect } from "./socket.js";

connect($("#game").dataset.room, "&tv=1", async (message) => {
  if (message.type === "gesture") gesture(message);
  if (message.type !== "table") return;
  placeSeats(message.table.size, 0);
  showRoom(message.table);
  setClock(message);
  await paint(message.html);
  if (message.receipt) settle(message.receipt);
});
