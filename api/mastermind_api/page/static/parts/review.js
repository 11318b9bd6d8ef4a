// The review of an ended game.

import { call } from "../lib/api.js";
import { button, figures, html, panel, quiet, unseen } from "../lib/dom.js";
import { decimal, rich, t } from "../lib/language.js";
import { describeGuess, sentences, spelt } from "../lib/words.js";
import { chart } from "./chart.js";
import { codePegs, pins, rowNumber } from "./pegs.js";
import { comparison, reasons } from "./why.js";

/** @returns {Record<string, string>} */
const verdicts = () => ({
  best: t("verdict.best"),
  good: t("verdict.good"),
  inaccuracy: t("verdict.inaccuracy"),
  mistake: t("verdict.mistake"),
  blunder: t("verdict.blunder"),
});

/** An ended game never changes, so its analysis is asked for only once. */
export class Review {
  #screen;
  /** @type {Map<string, Analysis | string | null>} By game: null while it loads, or a refusal. */
  #analyses = new Map();

  /** @param {import("../lib/screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** Null until it has come. @param {Game} game */
  analysisOf(game) {
    const analysis = this.#analyses.get(game.id);
    return typeof analysis === "object" ? analysis : null;
  }

  /** @param {Game} game */
  draw(game) {
    if (!game.attempts) return null;
    if (game.can_review && !this.#analyses.has(game.id)) this.#load(game);
    const content = reviewOf(game, this.analysisOf(game));
    return panel(t("common.review"), { id: "review" }, ...this.#whyUnmarked(game), ...content);
  }

  /** @param {Game} game */
  #whyUnmarked(game) {
    const analysis = this.#analyses.get(game.id);
    if (!game.can_review) return [quiet(t("review.boardTooMany"))];
    if (!analysis) return [quiet(t("review.markingYourMoves"))];
    if (typeof analysis !== "string") return [];
    return [html("p", {}, analysis), button(t("review.reviewAgain"), () => this.#load(game))];
  }

  /** @param {Game} game */
  async #load({ id }) {
    const keep = (/** @type {Analysis | string | null} */ state) => this.#analyses.set(id, state);
    keep(null);
    await this.#screen.app.attempt(
      async () => keep(await call("GET", `games/${id}/analysis`, { isSlow: true })),
      keep,
    );
    this.#screen.redraw();
  }
}

/** For a game with at least one move. @param {RowRules & Pick<Position, "code" | "guesses">} game @param {Analysis | null} analysis */
export function reviewOf(game, analysis) {
  const rows = game.guesses.map((played, index) => moveRow(played, game, analysis?.moves[index]));
  const moves = [quiet(t("review.openGuessSee")), html("div", { class: "moves" }, ...rows)];
  if (!analysis) return moves;
  const { skill, luck, solver_attempts, expected_attempts, moves: marked } = analysis;
  return [
    ...moves,
    figures({
      [t("review.skill")]: Math.floor(skill ?? 0),
      [t("review.luck")]: Math.round(luck ?? 0),
      [t("review.solverSAttempts")]: solver_attempts ?? "?",
    }),
    quiet(t("review.skillBestGuess", { best: 100, usual: 50 })),
    expected_attempts !== null &&
      html(
        "p",
        { id: "expected" },
        ...rich("review.expected", {
          expected: html("b", {}, decimal(expected_attempts, 2)),
          taken: marked.length,
        }),
      ),
    chart([marked[0].remaining_before, ...marked.map((move) => move.remaining_after)]),
  ];
}

/** @param {Scored} played @param {RowRules & Pick<Position, "code">} game @param {Move | undefined} move */
function moveRow(played, game, move) {
  const [guess, code] = [played.guess ?? "", game.code ?? ""];
  const summary = html(
    "summary",
    {},
    unseen(describeGuess(played, game)),
    rowNumber(played.attempt),
    codePegs(guess, game),
    pins(game.code_size, played),
    html("span", { class: `verdict ${move?.verdict ?? ""}` }, move && verdicts()[move.verdict]),
  );
  const why = [comparison(guess, code, game), reasons(guess, code, game)];
  return html(
    "details",
    {},
    summary,
    html("div", { class: "stack" }, ...why, ...(move ? marksOf(move, game) : [])),
  );
}

/** @param {Move} move @param {RowRules} rules */
const marksOf = ({ skill, luck, remaining_before, remaining_after, best_guess }, rules) => [
  html(
    "p",
    {},
    sentences(
      t("review.marks", { skill: Math.floor(skill), luck: Math.round(luck) }),
      t("review.left", { left: remaining_after, count: remaining_before }),
    ),
  ),
  skill < 100 &&
    html(
      "div",
      { class: "comparison" },
      html(
        "div",
        {},
        html("small", {}, t("review.better")),
        codePegs(best_guess, rules),
        unseen(spelt(best_guess, rules)),
      ),
    ),
];
