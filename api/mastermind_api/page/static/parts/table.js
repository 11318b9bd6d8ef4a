// Playing one game: the board, its colors and keys, guesses and hints.

import { confirmed } from "../dialogs/dialog.js";
import { ApiError, isError, nullIf } from "../lib/api.js";
import { actions, button, byId, html } from "../lib/dom.js";
import { count, describeGuess, refusal, score, spelt } from "../lib/words.js";
import { board, revealLastRow } from "./board.js";
import { countdown } from "./countdown.js";
import { Draft } from "./draft.js";
import { firstVisitHelp } from "./help.js";
import { ignoreSecondTap, meaningOf } from "./keys.js";
import { palette } from "./pegs.js";

/** It holds only what the player is typing, and the last thing that it told them. */
export class Table {
  #visit;
  /** As it was last drawn. */
  #game = /** @type {Game} */ ({});
  #shutOut = "";
  #draft = /** @type {Draft} */ ({});
  /** @type {{text: string, isError: boolean, attempts: number} | null} It goes with the next guess. */
  #note = null;
  /** @type {(() => void)[] | null} While a guess is on its way: what has been typed since. */
  #typedAhead = null;

  /** @param {import("../app.js").Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    document.addEventListener("keydown", (event) => this.#press(event), { signal: visit.signal });
  }

  /** @param {Game} game @param {string} shutOut Why an open game takes no guesses, if it does not. */
  draw(game, shutOut = "") {
    const { app } = this.#visit;
    if (game.id !== this.#game.id) this.#draft = new Draft(game, app.store);
    [this.#game, this.#shutOut] = [game, shutOut];
    this.#draft.follow(game);
    const isOpen = game.status === "in_progress";
    const canPlay = isOpen && !shutOut;
    if (canPlay) app.playing = [location.hash.slice(1), game.id];
    else if (app.playing?.[1] === game.id) app.playing = null;
    if (game.attempts) app.store.remember("has-played", true);
    if (game.attempts && canPlay) this.#visit.once(`guess ${game.attempts}`, reveal);
    const slots = this.#draft.slots((place) => this.#input(() => this.#draft.moveTo(place)));
    return html(
      "div",
      { id: "board", "data-sending": this.#typedAhead !== null },
      !app.store.recall("has-played") && firstVisitHelp(game),
      board(game, canPlay ? slots : null),
      html(
        "div",
        { id: "tray" },
        canPlay && countdown(this.#visit, game, true),
        this.#message(isOpen),
        canPlay && this.#controls(),
      ),
    );
  }

  async giveUp() {
    const about = this.#shutOut
      ? "You will see the code. The standings will not change."
      : "You will see the code, and the game counts as played.";
    if (!(await confirmed("Give up this game?", about, "Show the code", "Keep playing"))) return;
    await this.#attempt(() => this.#post("resign").catch(nullIf("game-over")));
    await this.#visit.refresh();
  }

  /** @param {boolean} isOpen */
  #message(isOpen) {
    let note = isOpen && this.#note?.attempts === this.#game.attempts ? this.#note : null;
    if (isOpen && this.#shutOut)
      note = { text: `${this.#shutOut} Give up to see the code.`, isError: true, attempts: 0 };
    const attributes = { id: "message", role: "status", class: note?.isError && "error" };
    return html("p", attributes, note?.text || lastScore(this.#game));
  }

  #controls() {
    /** @param {string} color @param {MouseEvent} event */
    const choose = (color, { detail }) => {
      if (detail) focusCheck(); // Chosen by pointer, so a following Enter means "check".
      this.#input(() => this.#draft.place(color));
    };
    /** @param {MouseEvent} event */
    const check = (event) => {
      if (event.detail && this.#draft.guess) ignoreSecondTap(event);
      this.#input(() => this.#send());
    };
    const hint = () => this.#input(() => this.#attempt(() => this.#takeHint()));
    const isDisabled = String(this.#typedAhead !== null || !this.#draft.guess);
    const submit = { id: "submit", class: "primary", "aria-disabled": isDisabled, onclick: check };
    return html(
      "div",
      { id: "controls" },
      palette(this.#game, choose),
      actions(
        this.#game.can_hint && button("Hint", hint),
        html("button", { onclick: () => this.#input(() => this.#draft.erase()) }, "Erase"),
        html("button", submit, "Check guess"),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const meant = byId("controls") && meaningOf(event, this.#game);
    if (!meant) return;
    event.preventDefault();
    focusCheck();
    this.#input(() => {
      if (meant === "check") this.#send();
      else if (meant === "erase") this.#draft.erase();
      else if (typeof meant === "string") this.#draft.step(meant === "left" ? -1 : 1);
      else this.#draft.place(meant.color);
    });
  }

  /** Does it now, or after the guess that is on its way. @param {() => unknown} action */
  #input(action) {
    if (this.#typedAhead) return this.#typedAhead.push(action);
    const outcome = byId("controls") && action();
    this.#visit.redraw();
    return outcome;
  }

  async #send() {
    const [{ guess }, attempt] = [this.#draft, this.#game.attempts + 1];
    if (!guess) {
      // An empty row after a guess is more likely a second press of Enter.
      if (this.#draft.colors.some(Boolean) || !this.#game.attempts)
        this.#say(`Place ${count(this.#game.code_size, "peg")} first.`);
      return;
    }
    /** @type {(() => void)[]} */
    const typedAhead = [];
    this.#typedAhead = typedAhead;
    this.#say("Checking…");
    // It is shown last, or the keys that the player presses to put it right would be dropped.
    let problem = "";
    const report = (/** @type {string} */ text) => (problem = text);
    await this.#visit.app.attempt(() => this.#guess(guess, attempt, report), report);
    await this.#visit.refresh();
    this.#typedAhead = null;
    const played = this.#game.guesses[attempt - 1];
    if (played && played.guess !== guess)
      this.#say(`The game had moved on, so your row was not sent. ${lastScore(this.#game)}`);
    else if (problem && !played) this.#say(problem, true);
    else this.#say("");
    // After anything unexpected they are dropped, as they were typed without knowing of it.
    if (played?.guess === guess) for (const action of typedAhead) this.#input(action);
  }

  /**
   * With its number, a guess counts once however often it is sent, and never after one that the
   * player has not seen.
   * @param {string} guess @param {number} attempt @param {(advice: string) => void} report
   */
  async #guess(guess, attempt, report) {
    const numbers = [...guess].map((color) => this.#game.colors.indexOf(color)); // Keys are ASCII.
    const request = { body: { guess, attempt }, key: [attempt, ...numbers].join("-") };
    try {
      await this.#post("guesses", request).catch(nullIf("stale-attempt", "game-over"));
    } catch (failure) {
      const advice = failure instanceof ApiError && adviceOn(failure, this.#game);
      if (!advice) throw failure;
      report(advice);
    }
  }

  async #takeHint() {
    const [{ attempts }, row] = [this.#game, String(this.#draft.colors)];
    this.#say("Thinking…");
    // With the attempt as its key, asking twice in one turn counts as one hint.
    const hint = await this.#post("hints", { key: String(attempts) }).catch(nullIf("game-over"));
    if (!hint) return this.#visit.refresh();
    if (attempts !== this.#game.attempts || this.#typedAhead) return;
    if (row === String(this.#draft.colors)) this.#draft.fill([...hint.guess]);
    const probe = hint.could_win ? "" : " It cannot win, but it tells the most.";
    const possible = `${count(hint.remaining, "code")} ${hint.remaining === 1 ? "is" : "are"} possible.`;
    this.#say(`${possible} Try ${spelt(hint.guess, this.#game)}.${probe}`);
    focusCheck();
  }

  /** @param {string} action @param {{body?: object, key?: string}} options */
  #post(action, options = {}) {
    return this.#visit.app.player.call("POST", `games/${this.#game.id}/${action}`, options);
  }

  /** @template Result @param {() => Promise<Result>} action */
  #attempt(action) {
    return this.#visit.app.attempt(action, (text) => this.#say(text, true));
  }

  /** @param {string} text */
  #say(text, isError = false) {
    this.#note = { text, isError, attempts: this.#game.attempts };
    this.#visit.redraw();
  }
}

const focusCheck = () => byId("submit")?.focus({ preventScroll: true });

function reveal() {
  byId("tray").scrollIntoView({ block: "nearest" });
  revealLastRow();
}

/** @param {Game} game */
function lastScore(game) {
  const [last, left] = [game.guesses.at(-1), game.status === "in_progress" && game.attempts_left];
  return last ? describeGuess(last, game) + (left ? ` ${count(left, "attempt")} left.` : "") : "";
}

/** For a guess that did not go through. @param {ApiError} failure @param {Game} game */
function adviceOn(failure, game) {
  if (isError(failure, "no-connection", "unavailable"))
    return `${refusal(failure)} Your guess is kept: check it again, and it counts only once.`;
  if (failure.reason === "repeated_color") return "Nothing may repeat in this game. Change a peg.";
  const earlier =
    failure.reason === "contradicts_attempt" && game.guesses[(failure.attempt ?? 0) - 1];
  return (
    earlier &&
    `Hard mode: this cannot be the code, as guess ${earlier.attempt} scored ${score(earlier)}.`
  );
}
