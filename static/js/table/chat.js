// @ts-check
// The chat, and each player's own list of whom they would rather not hear.
import { $, make } from "../lib/dom.js";
import { speak } from "./effects.js";
import { seatOf } from "./felt.js";
import { play } from "./sounds.js";
import { load, save } from "../lib/storage.js";

const LINES_KEPT = 100;
const BUBBLE_MS = 4000;
const [log, list, form] = [$("#chat-log"), $("#chat"), $("#say")];
/** @type {HTMLInputElement} */
const input = $("input", form);
/** @typedef {{id: number, element: HTMLElement, member: string, isTalk: boolean}} Line */
/** @type {Line[]} Oldest first. */
const shown = [];
let lastSent = "";

export const isMuted = (/** @type {number | string} */ member) => load("muted", []).includes(String(member));

/** @type {(member: number, muted: boolean) => void} */
export function setMuted(member, muted) {
  const others = load("muted", []).filter((/** @type {string} */ each) => each !== String(member));
  save("muted", muted ? [...others, String(member)] : others);
  hideMuted();
}

const isHidden = (/** @type {Line} */ line) => line.isTalk && isMuted(line.member);

function hideMuted() {
  for (const line of shown) line.element.hidden = isHidden(line);
}

const toEnd = () => (log.scrollTop = log.scrollHeight);

/** @type {(sent: {id: number, html: string}) => Line} */
function add({ id, html }) {
  const holder = Object.assign(document.createElement("template"), { innerHTML: html });
  const element = $("li", holder.content);
  const line = { id, element, member: element.dataset.member, isTalk: element.dataset.kind !== "rules" };
  const place = shown.filter((each) => each.id < id).length;
  list.insertBefore(element, shown[place]?.element ?? null);
  shown.splice(place, 0, line);
  return line;
}

function keepLast(/** @type {number} */ count) {
  while (shown.length > count) shown.shift().element.remove();
}

/** @param {{lines: {id: number, html: string}[], new: boolean}} message */
export function showChat({ lines, new: isNew }) {
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
  if (!isNew) keepLast(0); // The whole chat: lines may have been erased or renamed.
  const fresh = lines.filter(({ id }) => !shown.some((line) => line.id === id)).map(add);
  keepLast(LINES_KEPT);
  hideMuted();
  if (wasAtEnd) toEnd();
  if (isNew) for (const line of fresh) announce(line);
}

/** For a moment, where it hides no seat. */
function showOverTheBar(/** @type {Line} */ line) {
  $(".bubble")?.remove();
  const bubble = $(".bar").appendChild(make("p", "bubble"));
  const face = $(".avatar", seatOf(line.member) ?? bubble);
  const words = make("span", "two-lines");
  words.append(...line.element.cloneNode(true).childNodes);
  bubble.append(face?.cloneNode() ?? "", words);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}

function announce(/** @type {Line} */ line) {
  if (isHidden(line)) return;
  if (line.isTalk) speak(seatOf(line.member), $(".said", line.element).textContent);
  if (!log.offsetParent) {
    $('.bar [data-drawer="chat"]').classList.add("unread");
    if (line.isTalk) showOverTheBar(line);
  }
  play("chat");
}

/** A refused line goes back into the box, so that nothing typed is lost. */
export function restoreDraft() {
  input.value ||= lastSent;
  lastSent = "";
}

export function startChat(/** @type {(message: object) => boolean} */ send) {
  // Safari reports the Enter that confirms a Pinyin candidate after the composition has ended,
  // and only its key code, 229, gives it away.
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!input.value.trim() || !send({ type: "chat", text: input.value })) return;
    [lastSent, input.value] = [input.value, ""];
    toEnd();
  };
  $("#drawer-chat").addEventListener("opening", toEnd);
}
