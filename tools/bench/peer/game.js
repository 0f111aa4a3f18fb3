// The turn loop of the `four` preset: ready, call, bet, deal, show. No ledger, tasks or history.
const SEATS = ["0", "1", "2", "3"];
const DECK = Array.from({ length: 54 }, (_, card) => card);
const fresh = (hand, stacks) => ({ hand, stacks, step: "ready", waiting: SEATS, banker: null, bets: {}, cards: {} });
const score = (cards) => cards.reduce((sum, card) => sum + Math.min((card >> 2) + 1, 10), 0) % 10;

function act({ G, playerID, random }, choice) {
  G.waiting = G.waiting.filter((seat) => seat !== playerID);
  if (G.step === "bet") G.bets[playerID] = 10;
  if (G.waiting.length) return;
  if (G.step === "ready") Object.assign(G, { step: "call", waiting: [SEATS[G.hand % 4]] });
  else if (G.step === "call" && !choice) G.waiting = [SEATS[(Number(playerID) + 1) % 4]];
  else if (G.step === "call") Object.assign(G, { step: "bet", banker: playerID, waiting: SEATS.filter((seat) => seat !== playerID) });
  else if (G.step === "bet") {
    const deck = random.Shuffle(DECK);
    for (const seat of SEATS) G.cards[seat] = deck.splice(0, 5);
    Object.assign(G, { step: "show", waiting: SEATS });
  } else {
    for (const [seat, bet] of Object.entries(G.bets)) {
      const won = score(G.cards[seat]) > score(G.cards[G.banker]) ? bet : -bet;
      G.stacks[seat] += won;
      G.stacks[G.banker] -= won;
    }
    Object.assign(G, fresh(G.hand + 1, G.stacks));
  }
}

module.exports = {
  name: "niuniu",
  disableUndo: true,
  setup: () => fresh(0, [1e6, 1e6, 1e6, 1e6]),
  turn: { activePlayers: { all: null } },
  moves: { act: { move: act, client: false } },
  playerView: ({ G, playerID }) => ({ ...G, cards: { [playerID]: G.cards[playerID] } }),
};
