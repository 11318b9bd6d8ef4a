// Following somebody else's game: #watch=ID.

import { call } from "../lib/api.js";
import { byId, heading, html, quiet, statusLine } from "../lib/dom.js";
import { follow } from "../lib/live.js";
import { boardName, describeGuess, describeOutcome } from "../lib/words.js";
import { Board } from "../parts/board.js";

/** @type {import("../app.js").View} */
export async function showWatched(visit) {
  const path = `watch/${visit.id("watch")}`;
  /** @returns {Promise<Game>} */
  const load = () => call("GET", path);
  const first = await load();
  const [board, message, trouble] = [new Board(), statusLine({ id: "message" }), statusLine()];
  const why = "The colors are hidden because this is a challenge, which you may yet want to play.";

  /** @param {Game} game */
  function show(game) {
    const [goesOn, last] = [game.status === "in_progress", game.guesses.at(-1)];
    byId("title").textContent = goesOn ? "Watching live" : "Watching";
    if (!goesOn) message.say(describeOutcome(game));
    else message.say(last ? describeGuess(last, game) : "Waiting for the first guess.");
    if (board.draw(game)) board.reveal();
    return goesOn;
  }

  const parts = [heading("", boardName(first)), first.challenge && quiet(why), board.node];
  visit.mount("narrow", html("section", { class: "stack" }, ...parts, message.node, trouble.node));
  if (show(first)) follow({ path, event: "game", load, show, report: trouble.warn }, visit.signal);
}
