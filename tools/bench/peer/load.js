// node load.js PORT TABLES SECONDS: prints a line once seated and warm, then the actions made.
const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const game = require("./game.js");

const [port, tables, seconds] = process.argv.slice(2).map(Number);

async function open(matchID) {
  let wake = () => {};
  const until = async (isSo) => {
    while (!isSo()) await new Promise((resolve) => (wake = resolve));
  };
  const clients = [];
  for (const playerID of ["0", "1", "2", "3"]) {
    const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts: { transports: ["websocket"], forceNew: true } });
    const client = Client({ game, multiplayer, matchID, playerID, numPlayers: 4, debug: false });
    client.subscribe(() => wake());
    client.start();
    await until(() => client.getState());
    clients.push(client);
  }
  return async function act() {
    const { G, _stateID } = clients[0].getState();
    clients[G.waiting[0]].moves.act(Math.random() < 0.5);
    await until(() => clients.every((client) => client.getState()._stateID > _stateID));
  };
}

async function drive(acts, duration) {
  const end = Date.now() + duration * 1000;
  let actions = 0;
  await Promise.all(acts.map(async (act) => {
    for (; Date.now() < end; actions++) await act();
  }));
  return actions;
}

(async () => {
  setTimeout(() => process.exit(1), (seconds + 60) * 1000);
  const acts = await Promise.all(Array.from({ length: tables }, (_, n) => open(`${process.pid}-${n}`)));
  await drive(acts, 2);
  console.log("warm");
  console.log(await drive(acts, seconds));
  process.exit(0);
})();
