// @ts-check
// The verifiable shuffle, and the check of one hand's receipt. See docs/fair-deal.md.
// The hashes are a library's, since crypto.subtle is missing on plain HTTP pages.
import { bytesToHex, concatBytes, hexToBytes, hmac, sha256 } from "../vendor/noble-hashes.js";

/**
 * @typedef {{seat: number, commitment: string, secret: string | null}} Cut One player's part in a shuffle.
 *
 * @typedef {object} Receipt What the server publishes when a hand ends.
 * @property {number} number
 * @property {string} status
 * @property {number} deck
 * @property {number | null} banker
 * @property {number} bid
 * @property {{seat: number, stake: number, cards: string[]}[]} hands
 * @property {{seal: string, seed: string, cuts: Cut[], second_cuts?: Cut[], cards_seen?: number}} shuffle
 *
 * @typedef {object} Terms What the server showed as it asked for the secrets of a cut.
 * @property {[seat: number, commitment: string][]} commitments
 * @property {[seat: number, bets: number[]][]} stakes
 * @property {number | null} banker
 * @property {number} [deck]
 * @property {number} [bid]
 * @property {number} [cards_seen]
 *
 * @typedef {object} Facts What this browser stored as the hand was played.
 * @property {string} [seal]
 * @property {Terms} [cut]
 * @property {Terms} [secondCut]
 * @property {string} [secret]
 * @property {string} [secondSecret]
 * @property {number} [seat]
 * @property {string[]} [cards]
 * @property {boolean} [wasDealtTwice]
 */

const FULL_DECK = [...[..."A23456789TJQK"].flatMap((rank) => [..."DCHS"].map((suit) => rank + suit)), "BJ", "RJ"];

export const digest = (/** @type {string} */ hex) => bytesToHex(sha256(hexToBytes(hex)));

/** @type {(key: Uint8Array) => Generator<number, never>} */
function* words(key) {
  for (let counter = 0; ; counter++) {
    const block = new DataView(hmac(sha256, key, hexToBytes(counter.toString(16).padStart(16, "0"))).buffer);
    for (let at = 0; at < 32; at += 4) yield block.getUint32(at);
  }
}

/** @type {(size: number, seed: string, secrets: string[]) => string[]} */
export const shuffled = (size, seed, secrets) => shuffle(FULL_DECK.slice(0, size), seed, "niuniu-deck-v1", secrets);

/** @type {(undealt: string[], seed: string, secrets: string[]) => string[]} */
export const reshuffled = (undealt, seed, secrets) => shuffle(undealt, seed, "niuniu-second-cut-v1", secrets);

/** @type {(cards: string[], seed: string, label: string, secrets: string[]) => string[]} */
function shuffle(cards, seed, label, secrets) {
  const message = concatBytes(new TextEncoder().encode(label), hexToBytes(secrets.join("")));
  const stream = words(hmac(sha256, hexToBytes(seed), message));
  const deck = [...cards];
  for (let i = deck.length - 1; i > 0; i--) {
    let word = stream.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % (i + 1))) word = stream.next().value;
    const j = word % (i + 1);
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deck;
}

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

const seatsOf = (/** @type {{seat: number}[]} */ all) => all.map(({ seat }) => seat);
const secretsOf = (/** @type {Cut[]} */ cuts) => cuts.map((cut) => cut.secret).filter(Boolean);
const commitmentsOf = (/** @type {Cut[]} */ cuts) => cuts.map((cut) => [cut.seat, cut.commitment]);
const areHonoured = (/** @type {Cut[]} */ cuts) =>
  cuts.every(
    (cut, i) => (i === 0 || cuts[i - 1].seat < cut.seat) && (!cut.secret || digest(cut.secret) === cut.commitment),
  );

/**
 * The receipt agrees with itself: the seal, the commitments and the cards.
 * @param {Receipt} receipt
 */
function isSound({ shuffle: { seal, seed, cuts, second_cuts, cards_seen }, status, hands, deck: size }) {
  const deck = shuffled(size, seed, secretsOf(cuts));
  if (second_cuts) deck.push(...reshuffled(deck.splice(cards_seen * hands.length), seed, secretsOf(second_cuts)));
  const wasVoidedBetweenCuts = second_cuts && status === "void" && hands[0]?.cards.length === cards_seen;
  const rounds = [0, 1, 2, 3, 4].slice(0, wasVoidedBetweenCuts ? cards_seen : 5);
  const dealtTo = (/** @type {number} */ place) => rounds.map((round) => deck[place + round * hands.length]);
  return (
    digest(seed) === seal &&
    areHonoured(cuts) &&
    areHonoured(second_cuts ?? []) &&
    hands.every((hand, place) => same(hand.cards, dealtTo(place)))
  );
}

/**
 * Nothing that was shown before the secrets were revealed has changed since.
 * @param {Receipt} receipt
 * @param {Terms} terms
 */
function keepsTheCut(receipt, { commitments, stakes, banker, deck }) {
  const start = stakes.findIndex(([seat]) => seat === banker);
  const inOrder = start < 0 ? stakes : [...stakes.slice(start), ...stakes.slice(0, start)];
  const spots = inOrder.flatMap(([seat, bets]) => bets.map((stake) => ({ seat, stake })));
  const isDealt = receipt.status === "completed" || receipt.hands.length > 0;
  return (
    deck === receipt.deck &&
    (banker === null || banker === receipt.banker) &&
    same(commitments, commitmentsOf(receipt.shuffle.cuts)) &&
    (!isDealt || same(seatsOf(spots), seatsOf(receipt.hands))) &&
    receipt.hands.every((hand, i) => !spots[i].stake || spots[i].stake === hand.stake)
  );
}

/**
 * The bank and every bet were final before the second secrets were revealed.
 * @param {Receipt} receipt
 * @param {Terms} terms
 */
function keepsTheSecondCut(receipt, { commitments, stakes, banker, bid, cards_seen }) {
  const played = [...receipt.hands].sort((a, b) => a.seat - b.seat).map((hand) => [hand.seat, [hand.stake]]);
  return (
    same([banker, bid], [receipt.banker, receipt.bid]) &&
    same(commitments, commitmentsOf(receipt.shuffle.second_cuts)) &&
    same(stakes, played) &&
    cards_seen === receipt.shuffle.cards_seen
  );
}

/**
 * Which check a receipt passes, given what this browser stored as the hand was played.
 * "checked": its secrets are in the shuffle. "leftOut": one should have been. "watched": it saw the
 * seal, and had no secret in the hand. "consistent": it stored nothing. Otherwise "failed".
 * @param {Receipt} receipt
 * @param {Facts} facts
 */
export function verdict(receipt, { seal, cut, secondCut, secret, secondSecret, seat, cards = [], wasDealtTwice } = {}) {
  const { cuts, second_cuts } = receipt.shuffle;
  const mine = receipt.hands.filter((hand) => hand.seat === seat).flatMap((hand) => hand.cards);
  const holds =
    !wasDealtTwice &&
    isSound(receipt) &&
    (!seal || seal === receipt.shuffle.seal) &&
    (!cut || keepsTheCut(receipt, cut)) &&
    (!secondCut || keepsTheSecondCut(receipt, secondCut)) &&
    cards.every((card) => mine.includes(card));
  if (!holds) return "failed";
  if (!seal) return "consistent";
  // The seat alone shows nothing, since someone else may have taken it after Ready.
  const tookPart = secret && mine.length && (cards.length || cuts.some((each) => each.commitment === digest(secret)));
  if (!tookPart) return "watched";
  const wasCutTwice = second_cuts && mine.length === 5;
  const areIn = secretsOf(cuts).includes(secret) && (!wasCutTwice || secretsOf(second_cuts).includes(secondSecret));
  return areIn ? "checked" : "leftOut";
}
