// Following somebody else's game.

import { apiUrl, call } from "./api.js";
import { describeGuess, describeOutcome, drawBoard } from "./board.js";
import { say } from "./dom.js";

const REOPEN_MS = 3000;

/** Follows the game until it ends or `signal` aborts. */
export async function watch(watchId, signal) {
  const path = `watch/${encodeURIComponent(watchId)}`;
  const game = await call("GET", path);
  if (!signal.aborted && show(game)) follow(path, signal);
}

function follow(path, signal) {
  const events = new EventSource(apiUrl(`${path}/events`));
  signal.addEventListener("abort", () => events.close());
  events.addEventListener("game", ({ data }) => show(JSON.parse(data)) || events.close());
  // A browser gives up for good on a 502 or a 503, so reconnecting is done here.
  events.addEventListener("error", async () => {
    events.close();
    const deleted = await call("GET", path).then(
      () => false,
      ({ error }) => error === "game-not-found",
    );
    if (signal.aborted) return;
    say(deleted ? "This game was deleted." : "The connection was lost. Reconnecting…", {
      error: true,
    });
    if (!deleted) setTimeout(() => signal.aborted || follow(path, signal), REOPEN_MS);
  });
}

/** Gives whether the game goes on. */
function show(game) {
  const goesOn = game.status === "in_progress";
  drawBoard(game, goesOn ? "Watching live" : "Watching");
  if (!goesOn) say(describeOutcome(game));
  else say(game.attempts ? describeGuess(game.guesses.at(-1)) : "Waiting for the first guess.");
  return goesOn;
}
