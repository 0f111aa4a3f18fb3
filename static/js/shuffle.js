// The verifiable shuffle, and the check of one hand's receipt. See docs/fair-deal.md.
import { fromHex, hmac, sha256, toHex } from "./sha256.js";

const FULL_DECK = [...[..."A23456789TJQK"].flatMap((rank) => [..."DCHS"].map((suit) => rank + suit)), "BJ", "RJ"];

export const digest = (hex) => toHex(sha256(fromHex(hex)));

function* words(key) {
  for (let counter = 0; ; counter++) {
    const block = new DataView(hmac(key, fromHex(counter.toString(16).padStart(16, "0"))).buffer);
    for (let at = 0; at < 32; at += 4) yield block.getUint32(at);
  }
}

export function shuffled(size, seed, secrets) {
  const label = new TextEncoder().encode("niuniu-deck-v1");
  const stream = words(hmac(fromHex(seed), [...label, ...fromHex(secrets.join(""))]));
  const deck = FULL_DECK.slice(0, size);
  for (let i = size - 1; i > 0; i--) {
    let word;
    do word = stream.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % (i + 1)));
    const j = word % (i + 1);
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deck;
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The receipt agrees with itself: the seal, the commitments and the cards. */
function isSound({ shuffle: { seal, seed, cuts }, hands, deck: size }) {
  const revealed = cuts.filter((cut) => cut.secret);
  const deck = shuffled(size, seed, revealed.map((cut) => cut.secret));
  const dealtTo = (place) => [0, 1, 2, 3, 4].map((round) => deck[place + round * hands.length]);
  return (
    digest(seed) === seal &&
    cuts.every((cut, i) => i === 0 || cuts[i - 1].seat < cut.seat) &&
    revealed.every((cut) => digest(cut.secret) === cut.commitment) &&
    hands.every((hand, place) => same(hand.cards, dealtTo(place)))
  );
}

/** Nothing that was shown before the secrets were revealed has changed since. */
function keepsTheCut(receipt, { commitments, stakes, banker, deck }) {
  const start = stakes.findIndex(([seat]) => seat === banker);
  const inOrder = start < 0 ? stakes : [...stakes.slice(start), ...stakes.slice(0, start)];
  const spots = inOrder.flatMap(([seat, bets]) => bets.map((stake) => ({ seat, stake })));
  const isDealt = receipt.status === "completed" || receipt.hands.length > 0;
  return (
    deck === receipt.deck &&
    (banker === null || banker === receipt.banker) &&
    same(commitments, receipt.shuffle.cuts.map((cut) => [cut.seat, cut.commitment])) &&
    (!isDealt || same(spots.map((spot) => spot.seat), receipt.hands.map((hand) => hand.seat))) &&
    receipt.hands.every((hand, i) => !spots[i].stake || spots[i].stake === hand.stake)
  );
}

/** "checked", "leftOut" or "failed", given what this browser stored as the hand was played. */
export function verdict(receipt, { seal, cut, secret, seat, cards = [], wasDealtTwice } = {}) {
  const mine = receipt.hands.filter((hand) => hand.seat === seat).flatMap((hand) => hand.cards);
  const holds =
    !wasDealtTwice &&
    isSound(receipt) &&
    (!seal || seal === receipt.shuffle.seal) &&
    (!cut || keepsTheCut(receipt, cut)) &&
    cards.every((card) => mine.includes(card));
  if (!holds) return "failed";
  const isLeftOut = secret && mine.length && !receipt.shuffle.cuts.some((each) => each.secret === secret);
  return isLeftOut ? "leftOut" : "checked";
}
