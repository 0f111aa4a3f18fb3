// The chat, and each player's own list of whom they would rather not hear.
import { $, $$ } from "../lib/dom.js";
import { bubble } from "./effects.js";
import { seatOf } from "./felt.js";
import { play } from "./sounds.js";
import { load, save } from "../lib/storage.js";

const LINES_KEPT = 100;
const [log, list, form] = [$("#chat-log"), $("#chat"), $("#say")];
const input = $("input", form);
let lastSent = "";

export const isMuted = (member) => load("muted", []).includes(String(member));

export function setMuted(member, muted) {
  const others = load("muted", []).filter((each) => each !== String(member));
  save("muted", muted ? [...others, String(member)] : others);
  hideMuted();
}

function hideMuted() {
  for (const line of list.children) line.hidden = line.dataset.kind !== "rules" && isMuted(line.dataset.member);
}

const toEnd = () => (log.scrollTop = log.scrollHeight);

export function showChat({ lines, new: isNew }) {
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
  if (!isNew) list.replaceChildren(); // The whole chat: lines may have been erased or renamed.
  const fresh = lines.filter(({ id }) => !$(`#line-${id}`));
  for (const { id, html } of fresh) {
    const later = [...list.children].find((line) => Number(line.id.slice("line-".length)) > id);
    const holder = Object.assign(document.createElement("template"), { innerHTML: html });
    list.insertBefore(Object.assign(holder.content.firstElementChild, { id: `line-${id}` }), later ?? null);
  }
  $$(":scope > li", list).slice(0, -LINES_KEPT).forEach((line) => line.remove());
  hideMuted();
  if (wasAtEnd) toEnd();
  if (isNew) for (const { id } of fresh) announce($(`#line-${id}`));
}

function announce(line) {
  if (line.hidden) return;
  if (line.dataset.kind !== "rules") bubble(seatOf(line.dataset.member), $(".said", line).textContent);
  if (!log.offsetParent) $('.tabs [data-drawer="chat"]').classList.add("unread");
  play("chat");
}

/** A refused line goes back into the box, so that nothing typed is lost. */
export function restoreDraft() {
  input.value ||= lastSent;
  lastSent = "";
}

export function startChat(send) {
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
