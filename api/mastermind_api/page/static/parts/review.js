// The review of an ended game.

import { call } from "../lib/api.js";
import { button, figures, html, panel, quiet, table } from "../lib/dom.js";
import { spelt } from "../lib/words.js";
import { chart } from "./chart.js";

/** An ended game never changes, so its analysis is asked for only once. */
export class Review {
  #screen;
  /** @type {Map<string, Analysis | string | null>} By game: null while it loads, or a refusal. */
  #analyses = new Map();

  /** @param {import("../lib/screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** @param {Game} game */
  draw(game) {
    return game.attempts > 0 && panel("Review", { id: "review" }, ...this.#content(game));
  }

  /** @param {Game} game */
  #content(game) {
    if (!game.can_review) return ["This board has too many codes to review."];
    if (!this.#analyses.has(game.id)) this.#load(game);
    const analysis = this.#analyses.get(game.id);
    if (!analysis) return ["Reviewing your moves…"];
    if (typeof analysis !== "string") return marks(analysis, game);
    return [html("p", {}, analysis), button("Review again", () => this.#load(game))];
  }

  /** @param {Game} game */
  async #load({ id }) {
    const keep = (/** @type {Analysis | string | null} */ state) => this.#analyses.set(id, state);
    keep(null);
    await this.#screen.app.attempt(
      async () => keep(await call("GET", `games/${id}/analysis`)),
      keep,
    );
    this.#screen.redraw();
  }
}

/** For a game with at least one move. @param {Analysis} analysis @param {Rules} rules */
export function marks({ skill, luck, solver_attempts, expected_attempts, moves }, rules) {
  const rows = moves.map((move) => [
    html(
      "span",
      { class: "move" },
      spelt(move.guess, rules),
      move.skill < 100 && html("small", {}, `Better: ${spelt(move.best_guess, rules)}`),
    ),
    html("span", { class: `verdict ${move.verdict}` }, move.verdict),
    Math.floor(move.skill),
    Math.round(move.luck),
  ]);
  return [
    figures({
      Skill: Math.floor(skill ?? 0),
      Luck: Math.round(luck ?? 0),
      "Solver's attempts": solver_attempts ?? "?",
    }),
    expected_attempts !== null &&
      html(
        "p",
        { id: "expected" },
        "With average luck, this play would take ",
        html("b", {}, `${expected_attempts.toFixed(2)} attempts`),
        `. It took ${moves.length}.`,
      ),
    chart([moves[0].remaining_before, ...moves.map((move) => move.remaining_after)]),
    table(["Guess", "Verdict", "Skill", "Luck"], rows),
    quiet("Skill is 100 for a best guess, given what you knew. Luck is 50 on average."),
  ];
}
