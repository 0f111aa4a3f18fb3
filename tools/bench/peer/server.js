// node server.js PORT [FOLDER]: in memory, or with the flat-file store in FOLDER.
const { FlatFile, Server } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);
const server = Server({ games: [require("./game.js")], origins: [], db: dir ? new FlatFile({ dir }) : undefined });
server.run({ port: { port: Number(port), host: "127.0.0.1" } });
