// This script has boardgame.io relay moves in memory. The game's whole state is one number.
// `node relay.js PORT` serves; `node relay.js PORT MOVES PAUSE` prints each move's milliseconds to the other seat.
const [port, moves, pause] = process.argv.slice(2);

const game = {
  name: "relay",
  setup: () => ({ blows: 0 }),
  moves: { strike: ({ G }) => void (G.blows += 1) },
  disableUndo: true,
};

function serve() {
  const { Server } = require("boardgame.io/server");
  const server = Server({ games: [game], origins: [] });
  const listen = server.app.listen.bind(server.app);
  server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
  server.run(Number(port));
}

async function measure() {
  const { Client } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const matchID = String(process.pid);
  const until = (client, holds) =>
    new Promise((done) => {
      const stop = client.subscribe((seen) => seen && holds(seen) && (done(), queueMicrotask(() => stop())));
    });
  const seats = [];
  for (const playerID of ["0", "1"]) {
    const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts: { transports: ["websocket"] } });
    const client = Client({ game, multiplayer, matchID, playerID, debug: false });
    client.start();
    await until(client, () => true);
    seats.push(client);
  }
  const times = [];
  for (let blow = 1; blow <= Number(moves); blow++) {
    const arrived = until(seats[1], (seen) => seen.G.blows === blow);
    const began = performance.now();
    seats[0].moves.strike();
    await arrived;
    times.push(performance.now() - began);
    await new Promise((resume) => setTimeout(resume, Number(pause)));
  }
  console.log(JSON.stringify(times));
  process.exit();
}

moves ? measure() : serve();
