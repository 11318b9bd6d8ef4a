// Playing one game: the board, its colors and keys, guesses and hints.

import { confirmed } from "../dialogs/dialog.js";
import { ApiError, call, isError, nullIf } from "../lib/api.js";
import { actions, button, html, statusLine } from "../lib/dom.js";
import { canBeSolved } from "../lib/rules.js";
import { count, describeGuess, refusal, score, spelt } from "../lib/words.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { firstVisitHelp } from "./help.js";
import { meaningOf } from "./keys.js";
import { line, paint } from "./pegs.js";

export class Table {
  #app;
  #signal;
  #changed;
  #draft;
  #controls;
  #help;
  #tray;
  #board = new Board();
  #message = statusLine({ id: "message" });
  #check = html("button", { id: "submit", class: "primary" }, "Check guess");
  /** @type {(() => void)[] | null} While a guess is on its way: what has been typed since. */
  #typedAhead = null;

  /**
   * Call `start` once its node is mounted.
   * @param {import("../app.js").Visit} visit @param {Game} game
   * @param {(game: Game) => void} changed Told each state of the game.
   */
  constructor({ app, signal }, game, changed) {
    this.#app = app;
    this.#signal = signal;
    this.#changed = changed;
    this.game = game;
    this.#draft = new Draft(game, app.store);
    const takesHints = !game.challenge && !game.duel && canBeSolved(game);
    const hint = takesHints && button("Hint", () => this.#attempt(() => this.#takeHint()));
    const erase = html("button", {}, "Erase");
    erase.addEventListener("click", () => this.#input(() => this.#draft.erase()));
    this.#check.addEventListener(
      "click",
      ({ detail }) => detail > 1 || this.#input(() => this.#send()),
    );
    this.#controls = html(
      "div",
      { id: "controls" },
      this.#palette(),
      actions(hint, erase, this.#check),
    );
    this.#tray = html("div", { id: "tray" }, this.#message.node, this.#controls);
    this.#help = app.store.recall("has-played") ? null : firstVisitHelp(game);
    this.node = html("div", { id: "board" }, this.#help, this.#board.node, this.#tray);
  }

  get isOpen() {
    return this.game.status === "in_progress";
  }

  start() {
    const signal = this.#signal;
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("focus", () => this.catchUp(), { signal });
    this.#draw();
    if (this.isOpen && this.game.attempts) this.#reveal();
  }

  /** Shows what another tab or device has played. */
  async catchUp() {
    if (!this.isOpen || this.#typedAhead) return;
    const latest = await this.#load().catch(() => null); // The next guess would find out anyway.
    if (latest && !this.#typedAhead && this.#show(latest, this.#draft.colors)) this.#tellScore();
  }

  async giveUp() {
    const about = "You will see the code, and the game counts as played.";
    if (!(await confirmed("Give up this game?", about, "Show the code", "Keep playing"))) return;
    await this.#attempt(async () => {
      const path = `games/${this.game.id}/resign`;
      const resigned = await this.#app.player.call("POST", path).catch(nullIf("game-over"));
      this.#message.say("");
      this.#show(resigned ?? (await this.#load()));
    });
  }

  #palette() {
    const colors = [...this.game.colors].map((color) => {
      const name = spelt(color, this.game);
      const peg = paint(
        html("button", { class: "peg", "aria-label": name, title: name }),
        color,
        this.game,
      );
      peg.addEventListener("click", ({ detail }) => {
        if (detail) this.#focusCheck(); // By pointer, so Enter is not meant for this color.
        this.#input(() => this.#draft.place(color));
      });
      return peg;
    });
    return line(colors, { id: "palette", role: "group", "aria-label": "Colors" }, 7);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const meant = this.isOpen && meaningOf(event, this.game.colors);
    if (!meant) return;
    event.preventDefault();
    this.#focusCheck();
    this.#input(() => {
      if (meant === "check") this.#send();
      else if (meant === "erase") this.#draft.erase();
      else if (typeof meant === "string") this.#draft.step(meant === "left" ? -1 : 1);
      else this.#draft.place(meant.color);
    });
  }

  #focusCheck() {
    this.#check.focus({ preventScroll: true });
  }

  /** @param {() => void} action */
  #input(action) {
    if (this.#typedAhead) this.#typedAhead.push(action);
    else if (this.isOpen) action();
    this.#markState();
  }

  #markState() {
    const isSending = this.#typedAhead !== null;
    this.#check.setAttribute("aria-disabled", String(isSending || !this.#draft.guess));
    this.node.toggleAttribute("data-sending", isSending);
  }

  async #send() {
    const { guess } = this.#draft;
    if (!guess) {
      const isEarly = this.#draft.colors.some(Boolean) || !this.game.attempts; // Or a second press.
      if (isEarly) this.#message.say(`Place ${count(this.game.code_size, "peg")} first.`);
      return;
    }
    /** @type {(() => void)[]} */
    const typedAhead = [];
    this.#typedAhead = typedAhead;
    this.#message.say("Checking…");
    const hasCounted = await this.#attempt(() => this.#guess(guess));
    this.#typedAhead = null;
    this.#markState();
    // After a surprise they are dropped, as they were typed without knowing of it.
    if (hasCounted) for (const action of typedAhead) this.#input(action);
  }

  /** With its number, a guess counts once however often it is sent, and never unseen. @param {string} guess */
  async #guess(guess) {
    const body = { guess, attempt: this.game.attempts + 1 };
    const numbers = [...guess].map((color) => this.game.colors.indexOf(color)); // Keys are ASCII.
    const key = [body.attempt, ...numbers].join("-");
    try {
      const sending = this.#app.player.call("POST", `games/${this.game.id}/guesses`, { body, key });
      await sending.catch(nullIf("stale-attempt", "game-over"));
      const latest = await this.#load();
      const hasCounted = latest.guesses[body.attempt - 1]?.guess === guess;
      this.#show(latest, hasCounted ? [] : this.#draft.colors);
      this.#tellScore(hasCounted ? "" : "The game had moved on, so your row was not sent. ");
      return hasCounted;
    } catch (failure) {
      const advice = failure instanceof ApiError && adviceOn(failure, this.game);
      if (!advice) throw failure;
      this.#message.warn(advice);
      return false;
    }
  }

  async #takeHint() {
    const [draft, row] = [this.#draft, String(this.#draft.colors)];
    this.#message.say("Thinking…");
    const path = `games/${this.game.id}/hints`;
    const key = String(this.game.attempts); // One hint a turn is counted.
    const hint = await this.#app.player.call("POST", path, { key }).catch(nullIf("game-over"));
    if (!hint) return this.catchUp();
    if (draft !== this.#draft || this.#typedAhead) return;
    if (row === String(draft.colors)) this.#input(() => draft.fill([...hint.guess]));
    const probe = hint.could_win ? "" : " It cannot win, but it tells the most.";
    this.#message.say(
      `Try ${spelt(hint.guess, this.game)}: ${count(hint.remaining, "code")} left.${probe}`,
    );
    this.#focusCheck();
  }

  /** @template Result @param {() => Promise<Result>} action */
  #attempt(action) {
    return this.#app.attempt(action, this.#message.warn);
  }

  /** @returns {Promise<Game>} */
  #load() {
    return call("GET", `games/${this.game.id}`);
  }

  /** Gives whether it was news. @param {Game} latest @param {(string | null)[]} unsent */
  #show(latest, unsent = []) {
    const isNews = latest.attempts > this.game.attempts || latest.status !== "in_progress";
    if (!isNews || !this.isOpen || this.#signal.aborted) return false;
    this.game = latest;
    this.#draft = new Draft(latest, this.#app.store);
    this.#draft.fill(this.isOpen ? unsent : []);
    this.#draw();
    return true;
  }

  #draw() {
    this.#board.draw(this.game, this.isOpen ? this.#draft.slots : null);
    this.#controls.hidden = !this.isOpen;
    if (this.game.attempts) {
      this.#app.store.remember("has-played", true);
      this.#help?.remove();
    }
    this.#markState();
    this.#changed(this.game);
  }

  #reveal() {
    this.#tray.scrollIntoView({ block: "nearest" });
    this.#board.reveal();
  }

  #tellScore(first = "") {
    const [last, left] = [this.game.guesses.at(-1), this.isOpen && this.game.attempts_left];
    const scored = last ? describeGuess(last, this.game) : "";
    this.#message.say(first + scored + (left ? ` ${count(left, "attempt")} left.` : ""));
    if (this.isOpen) this.#reveal(); // Last, as a longer message moves the colors.
  }
}

/** For a guess that did not go through. @param {ApiError} failure @param {Game} game */
function adviceOn(failure, game) {
  if (isError(failure, "no-connection", "unavailable"))
    return `${refusal(failure)} Your guess is kept: check it again, and it counts only once.`;
  if (isError(failure, "challenge-closed")) return `${refusal(failure)} Give up to see the code.`;
  if (failure.reason === "repeated_color") return "Nothing may repeat in this game. Change a peg.";
  const earlier =
    failure.reason === "contradicts_attempt" && game.guesses[(failure.attempt ?? 0) - 1];
  return (
    earlier &&
    `Hard mode: this cannot be the code, as guess ${earlier.attempt} scored ${score(earlier)}.`
  );
}
