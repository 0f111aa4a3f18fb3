// This browser's part in the shuffle: commit, remember, reveal, and check.
import { $ } from "./dom.js";
import { toHex } from "./sha256.js";
import { digest, verdict } from "./shuffle.js";
import { load, save } from "./storage.js";

const HANDS_REMEMBERED = 20;

export const recall = (room, hand) => load(`deals:${room}`, {})[hand];

function remember(room, hand, facts) {
  const deals = { ...load(`deals:${room}`, {}), [hand]: facts };
  save(`deals:${room}`, Object.fromEntries(Object.entries(deals).slice(-HANDS_REMEMBERED)));
}

/** The commitment to send with Ready. A second tab, or a second tap, gets the same one. */
export function commit(room, { hand, seal }, seat) {
  let facts = recall(room, hand);
  if (!facts?.secret || facts.seal !== seal || facts.cut) {
    const secret = toHex(crypto.getRandomValues(new Uint8Array(32)));
    facts = { seal, secret, wasDealtTwice: Boolean(facts?.cut) };
  }
  remember(room, hand, { ...facts, seat });
  return digest(facts.secret);
}

/** Store what an update shows. Returns the secret, if now is the time to reveal it. */
export function witness(room, { hand, phase, seal, cut }, you, cards) {
  if (phase === "ready") return null;
  const facts = { seal, ...recall(room, hand) };
  // Only the first sight counts: what the server says later is what is being checked.
  facts.cut ??= cut;
  facts.seat = you.seat ?? facts.seat;
  facts.cards = [...new Set([...(facts.cards ?? []), ...cards])];
  remember(room, hand, facts);
  const isAsked = cut && you.turn && facts.secret && cut.commitments.some(([, c]) => c === digest(facts.secret));
  return isAsked ? facts.secret : null;
}

export function showCheck(receipt, facts) {
  const mark = $("#check");
  let outcome = "failed";
  try {
    outcome = verdict(receipt, facts);
  } catch {
    // A receipt that cannot even be read has failed.
  }
  mark.dataset.verdict = outcome;
  mark.textContent = mark.dataset[outcome];
  mark.hidden = false;
  return outcome;
}
