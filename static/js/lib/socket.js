// The socket to a table. It mends itself, and never sends a message late: a tap that cannot go
// now is refused, since by the time it could, it might mean something else.
import { $ } from "./dom.js";

const SILENCE_MS = 15_000;
const PROBE_MS = 1500;
const SHUT_OUT = 4403;

const { room } = $("#game").dataset;
const query = $("#game.tv") ? "&tv=1" : "";
const light = $("#connection");
const scheme = location.protocol.replace("http", "ws");
const url = `${scheme}//${location.host}/ws/r/${room}/?lang=${document.documentElement.lang}${query}`;
let socket, timer;
let failures = 0;
let hasConnected = false;
let serverAnswers = false;
let receive, openInbox;
let inbox = new Promise((resolve) => (openInbox = resolve));

/** The socket opens while the rest of the page is still loading, and its messages wait for this. */
export function listen(/** @type {(message: any) => Promise<void>} */ receiver) {
  receive = receiver;
  openInbox();
}

function show(state) {
  if (light.dataset.state === state) return;
  light.dataset.state = state;
  light.textContent = light.dataset[state];
  $("#game").classList.toggle("is-offline", state === "offline");
}

function deliver(/** @type {object} */ message) {
  if (socket?.readyState === WebSocket.OPEN) show("online");
  return receive(message);
}

function expectWithin(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(retry, milliseconds);
}

function open() {
  socket = new WebSocket(url);
  expectWithin(SILENCE_MS / 2);
  socket.onmessage = ({ data }) => {
    failures = 0;
    hasConnected = true;
    $("#no-socket").hidden = true;
    expectWithin(SILENCE_MS);
    const message = { ...JSON.parse(data), receivedAt: performance.now() };
    inbox = inbox.then(() => deliver(message)).catch(console.error);
  };
  socket.onclose = ({ code }) => (code === SHUT_OUT ? location.reload() : retry());
}

function retry() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
  show("offline");
  // A page that came after one failure and before the next: the server is up, and sockets fail.
  $("#no-socket").hidden = hasConnected || !serverAnswers;
  if (++failures % 4 === 0) reloadIfShutOut();
  clearTimeout(timer);
  timer = setTimeout(open, Math.min(100 * 2 ** failures, 1500) * (0.7 + Math.random() * 0.6));
}

/** A refused handshake looks like a server that is down. The room's pages can tell them apart. */
async function reloadIfShutOut() {
  const response = await fetch(`/r/${room}/admits/?${query}`, { redirect: "manual" }).catch(() => null);
  serverAnswers = Boolean(response?.ok);
  if (response && !response.ok && response.status < 500) location.reload();
}

function send(message) {
  if (socket?.readyState !== WebSocket.OPEN || light.dataset.state !== "online") return false;
  socket.send(JSON.stringify(message));
  return true;
}

/** A phone that slept holds a socket that may be dead, and will not say so. */
function probe() {
  if (document.hidden) return;
  if (send({ type: "ping" })) expectWithin(PROBE_MS);
  else if (!socket) open();
}

export function transmit(/** @type {object} */ message) {
  if (!send(message)) return false;
  // Nearly every message is answered at once, so silence after one is worth a probe.
  clearTimeout(timer);
  timer = setTimeout(() => (send({ type: "ping" }), expectWithin(PROBE_MS * 2)), PROBE_MS);
  return true;
}

document.addEventListener("visibilitychange", probe);
addEventListener("online", probe);
addEventListener("offline", retry);
open();
