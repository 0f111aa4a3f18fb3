// A live table: updates from the server in, and buttons' messages out.
import { drawAttention, forgetSent, holdButtons, showSent } from "../table/attention.js";
import "../lib/awake.js";
import { startBuyIn, syncBuyIn } from "../table/buy-in.js";
import { isMuted, restoreDraft, showChat, startChat } from "../table/chat.js";
import { setClock } from "../table/clock.js";
import { $, $$, on } from "../lib/dom.js";
import { drawBanker, gesture, settle } from "../table/effects.js";
import { commit, isCut, recall, showCheck, witness } from "../fairness/fair.js";
import { paint, placeSeats, showRoom } from "../table/felt.js";
import { startNotices, syncNotices } from "../table/notices.js";
import { startPace, syncPace } from "../table/pace.js";
import "./page.js";
import { openDialog } from "../table/panels.js";
import { syncPeek } from "../table/peek.js";
import { pickedCards, pickedStakes, startPicking, syncPicking } from "../table/picking.js";
import { cardTarget, syncCard } from "../table/player-card.js";
import { showFinalScores } from "../lib/share.js";
import { listen, transmit } from "../lib/socket.js";
import { enterRoom, load, save } from "../lib/storage.js";
import { toast } from "../lib/toasts.js";

const FINAL_SCORES_AFTER_MS = 4500;
const ROUND_OVER_MS = 9000;
const game = $("#game");
const { room } = game.dataset;
let table, you;
enterRoom(room);

listen(async (message) => {
  if (message.type !== "chat" && message.type !== "gesture") forgetSent();
  if (message.type === "table") await update(message);
  else if (message.type === "chat") showChat(message);
  else if (message.type === "gesture" && !isMuted(message.from)) gesture(message);
  else if (message.text && !("id" in message) && !isCut(message.command)) {
    if (message.type === "notice") loadFriends();
    if (message.command === "chat") restoreDraft();
    toast(message.text);
  }
});

function send(message) {
  const isSent = transmit(message);
  if (!isSent) toast(game.dataset.offline);
  return isSent;
}

/** For what the page sends by itself. It has an id, by which its refusal is known and not shown. */
const sendQuietly = (/** @type {object} */ message) => transmit({ ...message, id: 0 });

const loadFriends = () => $("#friends")?.dispatchEvent(new Event("load-friends"));

async function update(message) {
  const isFirst = !table;
  if (message.html.prompt) holdButtons($("#prompt"));
  if (message.html.poll) holdButtons($("#poll"));
  if (message.html.exit && $("#exit-dialog").open) holdButtons($("#exit"));
  placeSeats(message.table.size, message.you.seat ?? 0);
  showRoom(message.table);
  setClock(message);
  await paint(message.html);
  if (table?.phase === "bid" && message.table.phase !== "bid") drawBanker();
  ({ table, you } = message);
  Object.assign(game.dataset, { phase: table.phase, hand: table.hand, host: you.host, seated: you.seat !== null, bankerMode: table.banker_mode });

  const cards = [...(you.cards ?? []).flat(), ...$$("#mine [data-card]").map(({ dataset }) => dataset.card)];
  const cut = witness(room, table, you, cards);
  if (cut) transmit(cut);
  if (message.receipt) finish(message.receipt, isFirst);
  else if (table.phase !== "ready" && $("#check").dataset.verdict !== "failed") $("#check").hidden = true;

  game.classList.toggle("has-result", Boolean($("#result p")));
  $('.tabs [data-drawer="tasks"]').classList.toggle("unread", Boolean($("#tasks .claimable")));
  game.toggleAttribute("data-autoplay", Boolean(you.autoplay));
  game.toggleAttribute("data-silenced", Boolean(you.silent));
  syncNotices();
  syncPace(message);
  syncCard();
  syncPicking(you);
  syncPeek(you);
  syncBuyIn(table.phase);
  drawAttention(message);
  offerASeat(message, isFirst);
  if (message.html.prompt && $("#prompt [data-follow]")) setTimeout(() => location.replace("night/"), isFirst ? 0 : ROUND_OVER_MS);
  if (table.closed) $("#invite").close();
  if (!$("#result p")) $("#whole-result").close();
  if (!isFirst && message.html["final-scores"]?.trim()) offerFinalScores(message.receipt ? FINAL_SCORES_AFTER_MS : 0);
  if (!$('#prompt [data-open="final"]')) $("#final").close();
}

/** On arrival, or when the queue has held one. A score room seats people at once, the first time. */
function offerASeat(/** @type {{html: object}} */ message, /** @type {boolean} */ isFirst) {
  if (you.seat !== null) save(`has-sat:${room}`, true);
  const button = you.seat === null && message.html.prompt && $('#prompt [data-open="buy-in"]');
  const isArriving = isFirst && !$("#notices [data-notice]:not([data-kind=applicant])") && !(table.scored && load(`has-sat:${room}`, false));
  if (button && (isArriving || "held" in button.dataset)) openDialog("buy-in");
}

function finish(receipt, isOld) {
  const outcome = showCheck(receipt, recall(room, receipt.number));
  $("#check").href = `hands/${receipt.number}/`;
  if (outcome === "failed") toast($("#check").textContent);
  if (isOld) return;
  settle(receipt);
}

function offerFinalScores(/** @type {number} */ afterMs) {
  setTimeout(() => $("dialog[open]") ?? ($('#prompt [data-open="final"]') && openDialog("final")), afterMs);
}

/** What the page adds to a button's message. */
const EXTRAS = {
  ready: () => ({ commitment: commit(room, table, you.seat) }),
  bet: () => ({ stakes: pickedStakes() }),
  show: () => ({ picked: pickedCards(), spot: you.spot }),
};

on("click", "[data-send]", (button) => {
  if (button.closest(".settling") || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  const message = JSON.parse(button.dataset.send);
  if (button.closest("#prompt, #poll")) holdButtons(button.closest("#prompt, #poll"));
  if (send({ hand: table.hand, target: cardTarget(button), ...EXTRAS[message.type]?.(), ...message })) showSent(button);
});

$("#final").addEventListener("opening", () => {
  $("#final-again").hidden = you.seat === null;
});
$("#final-again").onclick = () => $("#prompt [data-send*=play_again]")?.click();
$("#share").addEventListener("opening", showFinalScores);
$("#invite").addEventListener("opening", loadFriends);
// A login that has ended answers with a whole page, which is no fragment.
document.addEventListener("htmx:after:request", (event) => event.detail.ctx.response.raw.redirected && event.preventDefault());
$("#whole-result").addEventListener("opening", () => {
  $("#result-lines").replaceChildren(...$$("#result p").map((line) => line.cloneNode(true)));
});

startBuyIn(send);
startChat(send);
startNotices(sendQuietly);
startPicking((stakes) => sendQuietly({ type: "slip", hand: table.hand, stakes }));
startPace(send, () => sendQuietly({ type: "ready", hand: table.hand, automatic: true, ...EXTRAS.ready() }));
