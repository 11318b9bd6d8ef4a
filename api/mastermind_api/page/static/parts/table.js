// Playing one game: its board and controls, guesses, hints and giving up.

import { confirmed } from "../dialogs/dialog.js";
import { ApiError, isError, nullIf } from "../lib/api.js";
import { button, html } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { refusal } from "../lib/refusals.js";
import { describeGuess, score, sentences, spelt } from "../lib/words.js";
import { board } from "./board.js";
import { Editor, focusCheck } from "./editor.js";
import { firstVisitHelp } from "./help.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {{text: string, isError?: boolean, broken?: number}} Note */

/**
 * @typedef {object} Around
 * @property {Child} [top] Above the board.
 * @property {Child} [corner] A button beside the code.
 * @property {Child} [rival] The other board of a duel.
 * @property {Child} [ending] In the place of the controls, when there are none.
 * @property {string} [shutOut] Why an open game takes no guesses, if it does not.
 * @property {boolean} [celebrates]
 */

/** The frame that games and puzzles share. Only the boards give way, so the tray never moves. @param {{top?: Child, own: Child, rival?: Child, tray: Child[]}} parts */
export const tableOf = ({ top, own, rival, tray }) =>
  html(
    "section",
    { class: "table", "aria-labelledby": "title" },
    html("div", { class: "top" }, top),
    own,
    rival,
    html("div", { id: "tray" }, ...tray),
  );

/** @param {{code_size: number}} rules */
export const placeFirst = ({ code_size }) => t("table.placeFirst", { count: code_size });

/** @param {Note | null} note */
export const messageOf = (note) =>
  html("p", { id: "message", role: "status", class: note?.isError && "error" }, note?.text);

/** It holds only what the player is typing, and the last thing that it told them. */
export class Table {
  #visit;
  #editor;
  /** As it was last drawn. */
  #game = /** @type {Game} */ ({});
  /** @type {Note & {attempts: number} | null} It goes with the next guess. */
  #note = null;

  #makeGame;

  /**
   * @param {import("../app.js").Visit} visit
   * @param {() => Promise<Game>} [makeGame] For a game that is drawn before it exists, with no id.
   */
  constructor(visit, makeGame) {
    this.#visit = visit;
    this.#makeGame = makeGame;
    this.#editor = new Editor(visit, {
      check: () => this.#send(),
      say: (text) => this.#say({ text }),
    });
  }

  /** @param {Game} game @param {Around} around */
  draw(game, { top, corner, rival, ending, shutOut = "", celebrates = true }) {
    const [{ app }, editor] = [this.#visit, this.#editor];
    this.#game = game;
    editor.follow(game.id, game);
    const isOpen = game.status === "in_progress";
    const canPlay = isOpen && !shutOut;
    if (canPlay) app.playing = [location.hash.slice(1), game.id];
    else if (app.playing?.[1] === game.id) app.playing = null;
    if (game.attempts) app.store.remember("has-played", true);
    const note = canPlay && this.#note?.attempts === game.attempts ? this.#note : null;
    const corners = [
      corner,
      canPlay && iconButton("flag", t("common.giveUp"), () => this.giveUp()),
    ];
    const extras = { editor: canPlay ? editor : null, corners, broken: note?.broken, celebrates };
    const own = html(
      "div",
      { id: "board", "data-unmade": !game.id, "data-sending": editor.typedAhead !== null },
      board(this.#visit, game, extras),
    );
    const tray = [
      canPlay && firstVisitHelp(this.#visit),
      messageOf(note?.text ? note : { text: lastScore(game) }),
      canPlay ? editor.controls(this.#hintButton()) : ending,
    ];
    return tableOf({ top, own, rival, tray });
  }

  async giveUp() {
    const about = t("table.youSeeCode");
    if (
      !(await confirmed(
        t("table.giveUpGame"),
        about,
        t("common.showTheCode"),
        t("table.keepPlaying"),
      ))
    )
      return;
    await this.attempt(() => this.#post("resign").catch(nullIf("game-over")));
    await this.#visit.refresh();
  }

  /** The game, which is made now if it does not exist yet. */
  async existing() {
    if (this.#game.id || !this.#makeGame) return this.#game;
    const game = await this.#makeGame();
    if (!this.#game.id) this.#editor.passTo(game.id);
    await this.#visit.refresh();
    return game;
  }

  /** Challenges and duels have none, which How to play says. */
  #hintButton() {
    const { can_hint, challenge, duel } = this.#game;
    const hint = () =>
      can_hint
        ? this.attempt(() => this.#takeHint())
        : this.#say({ text: t("table.boardTooMany") });
    const attributes = {
      class: !can_hint && "unavailable",
      title: !can_hint && t("table.boardTooMany"),
    };
    return (
      !challenge && !duel && button(t("table.hint"), () => this.#editor.input(hint), attributes)
    );
  }

  async #send() {
    const [editor, attempt] = [this.#editor, this.#game.attempts + 1];
    const guess = editor.draft.code;
    if (!guess) {
      // An empty row after a guess is more likely a second press of Enter.
      if (editor.draft.isBegun || !this.#game.attempts) this.#say({ text: placeFirst(this.#game) });
      return;
    }
    const same = this.#game.guesses.find((one) => one.guess === guess);
    if (same) {
      const text = t("table.youTriedAlready", { row: same.attempt });
      return this.#say({ text, isError: true, broken: same.attempt });
    }
    /** @type {(() => unknown)[]} */
    const typedAhead = [];
    // It is shown last, or the keys that the player presses to put it right would be dropped.
    let problem = null;
    try {
      editor.typedAhead = typedAhead;
      this.#say({ text: t("table.checking") });
      problem = await this.#guess(guess, attempt);
      await this.#visit.refresh();
    } finally {
      editor.typedAhead = null;
    }
    const played = this.#game.guesses[attempt - 1];
    const overtaken = sentences(t("table.gameHadMoved"), lastScore(this.#game));
    if (played && played.guess !== guess) this.#say({ text: overtaken });
    else this.#say(problem && !played ? problem : { text: "" });
    // After anything unexpected they are dropped, as they were typed without knowing of it.
    if (played?.guess === guess) for (const action of typedAhead) editor.input(action);
  }

  /**
   * With its number, a guess counts once however often it is sent, and never after one that the
   * player has not seen.
   * @param {string} guess @param {number} attempt @returns {Promise<Note | null>} Any problem.
   */
  async #guess(guess, attempt) {
    const numbers = [...guess].map((color) => this.#game.colors.indexOf(color)); // Keys are ASCII.
    const request = { body: { guess, attempt }, key: [attempt, ...numbers].join("-") };
    try {
      await this.#post("guesses", request).catch(nullIf("stale-attempt", "game-over"));
      return null;
    } catch (failure) {
      if (!(failure instanceof ApiError)) throw failure;
      return { ...adviceOn(failure, this.#game), isError: true };
    }
  }

  async #takeHint() {
    const [{ attempts }, editor] = [this.#game, this.#editor];
    const row = String(editor.draft.saved.colors);
    this.#say({ text: t("table.thinking") });
    // With the attempt as its key, asking twice in one turn counts as one hint.
    const request = { key: String(attempts) };
    const hint = await this.#post("hints", request).catch(nullIf("game-over"));
    if (!hint) return this.#visit.refresh();
    if (attempts !== this.#game.attempts || editor.typedAhead) return;
    if (row === String(editor.draft.saved.colors))
      editor.input(() => editor.draft.take(hint.guess));
    const text = sentences(
      t("hint.possible", { count: hint.remaining }),
      t("hint.try", { code: spelt(hint.guess, this.#game) }),
      !hint.could_win && t("hint.cannotWin"),
      editor.draft.saved.held.length > 0 && t("hint.held"),
    );
    this.#say({ text });
    focusCheck();
  }

  /** @param {string} action @param {import("../lib/api.js").Options} options */
  async #post(action, options = {}) {
    const { id } = await this.existing();
    return this.#visit.app.player.call("POST", `games/${id}/${action}`, options);
  }

  /** @template Result @param {() => Promise<Result>} action */
  attempt(action) {
    return this.#visit.app.attempt(action, (text) => this.#say({ text, isError: true }));
  }

  /** @param {Note} note */
  #say(note) {
    this.#note = { ...note, attempts: this.#game.attempts };
    this.#visit.redraw();
  }
}

/** @param {Game} game */
function lastScore(game) {
  const [last, left] = [game.guesses.at(-1), game.status === "in_progress" && game.attempts_left];
  return last ? sentences(describeGuess(last, game), left && t("table.left", { count: left })) : "";
}

/** For a guess that did not go through. @param {ApiError} failure @param {Game} game @returns {Note} */
function adviceOn(failure, game) {
  if (isError(failure, "no-connection", "unavailable"))
    return { text: sentences(refusal(failure), t("table.checkAgainYour")) };
  const earlier =
    failure.reason === "contradicts_attempt" && game.guesses[(failure.attempt ?? 0) - 1];
  if (!earlier) return { text: refusal(failure) };
  const text = t("table.hardMode", { row: earlier.attempt, scored: score(earlier) });
  return { text, broken: earlier.attempt };
}
