// Decides what the page shows: #watch=ID, #challenge=ID, or else the player's own game.
// A game's id is a key, so it stays in storage and out of the address bar.

import { call, callAsPlayer, randomKey } from "./api.js";
import { byId, say } from "./dom.js";
import { currentGame, enterGame, leaveGame } from "./play.js";
import { PRESETS, chooseRules } from "./setup.js";
import { offerChallenge } from "./share.js";
import "./stats.js";
import { recall, remember } from "./store.js";
import "./theme.js";
import { watch } from "./watch.js";

const BROKEN_LINK = "This link leads to no game. It may be cut short, or the game was deleted.";

let visit = new AbortController();

async function showAddress() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const address = new URLSearchParams(location.hash.slice(1));
  leaveGame();
  say("");
  byId("board").hidden = byId("retry").hidden = true;
  byId("title").textContent = "Loading…";
  byId("rules").textContent = "";
  try {
    if (address.has("watch")) return await watch(address.get("watch"), signal);
    const game = await (address.has("challenge") ? join(address.get("challenge")) : ownGame());
    if (signal.aborted) return;
    // With its date in the address, a daily is still the same after midnight.
    if (game.challenge) history.replaceState(null, "", `#challenge=${game.challenge}`);
    enterGame(game);
  } catch (failure) {
    if (signal.aborted) return;
    const isBroken = failure.error?.endsWith("not-found");
    byId("title").textContent = "No game";
    byId("retry").hidden = isBroken;
    say(isBroken ? BROKEN_LINK : failure.message, { error: true });
  }
}

const join = (challenge) => callAsPlayer("POST", "games", { body: { challenge } });

async function ownGame() {
  try {
    if (recall("game")) return await call("GET", `games/${recall("game")}`);
  } catch (failure) {
    if (failure.error !== "game-not-found") throw failure;
  }
  return createGame(PRESETS.classic);
}

async function createGame(rules) {
  const game = await callAsPlayer("POST", "games", { body: rules, key: randomKey() });
  remember("game", game.id);
  return game;
}

function goHome() {
  if (location.hash) location.hash = "";
  else showAddress();
}

async function playAgain() {
  const { code_size, colors, max_attempts, allow_repeats, hard_mode } = currentGame();
  try {
    await createGame({ code_size, colors: [...colors], max_attempts, allow_repeats, hard_mode });
    goHome();
  } catch (failure) {
    say(failure.message, { error: true });
  }
}

byId("new-game").addEventListener("click", () =>
  chooseRules({
    title: "New game",
    button: "Start",
    withCode: false,
    start: createGame,
    started: goHome,
  }),
);
byId("new-challenge").addEventListener("click", () =>
  chooseRules({
    title: "Challenge a friend",
    button: "Make a link",
    withCode: true,
    start: (body) => callAsPlayer("POST", "challenges", { body, key: randomKey() }),
    started: ({ id }) => offerChallenge(id, { openable: true }),
  }),
);
byId("play-again").addEventListener("click", playAgain);
byId("retry").addEventListener("click", showAddress);
for (const control of document.querySelectorAll("[data-close]")) {
  control.addEventListener("click", () => control.closest("dialog").close());
}
addEventListener("hashchange", showAddress);
showAddress();
