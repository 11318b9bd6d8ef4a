// Draws a game or a puzzle, for its player or for a spectator.

import { html, unseen } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { describeGuess, spelt } from "../lib/words.js";
import { codePegs, line, pins, rowNumber } from "./pegs.js";

const USUAL_ROWS = 12;
const ROWS_AHEAD = 3;
const MAX_ATTEMPTS = 1000;
const CONFETTI = 28;

/**
 * @typedef {object} Extras
 * @property {import("./editor.js").Editor | null} [editor] Fills the current row.
 * @property {import("../lib/dom.js").Child[]} [corners] Buttons on either side of the code.
 * @property {number} [broken] The attempt whose score the current row does not fit.
 * @property {boolean} [isPuzzle] Its rows are clues.
 * @property {boolean} [celebrates]
 */

/** @param {import("../lib/screen.js").Screen} screen @param {Position} position @param {Extras} extras */
export function board(screen, position, extras = {}) {
  const { code, guesses, status, max_attempts } = position;
  const { editor, corners = [], celebrates } = extras;
  const rows = guesses.map((guess) => playedRow(guess, position, extras));
  if (editor) rows.push(currentRow(position, editor));
  const ahead = Math.max(USUAL_ROWS, guesses.length + (editor ? ROWS_AHEAD : 0));
  while (rows.length < Math.min(ahead, max_attempts ?? MAX_ATTEMPTS))
    rows.push(emptyRow(rows.length + 1, position));
  screen.afterDrawing(followNewRows);
  const list = {
    class: "rows",
    "aria-label": extras.isPuzzle ? t("board.clueRows") : t("board.guessRows"),
    tabindex: 0,
  };
  return html(
    "div",
    { class: "board" },
    html(
      "div",
      { class: code ? "row secret revealed" : "row secret" },
      corners[0] || html("span"),
      codePegs(code, position),
      unseen(code ? t("board.code", { code: spelt(code, position) }) : t("board.hiddenCode")),
      corners[1],
    ),
    html("ol", list, ...rows),
    celebrates && status === "won" && confetti(),
  );
}

/** Only the rows that were played. @param {Scored[]} guesses @param {RowRules} rules */
export const smallBoard = (guesses, rules) =>
  html("ol", { class: "small-board" }, ...guesses.map((guess) => playedRow(guess, rules, {})));

/** @type {WeakMap<Element, string>} For each list of rows, what it last scrolled for. */
const followed = new WeakMap();
/** @type {WeakMap<Element, Element | null>} And the row that a refusal last pointed at. */
const pointedAt = new WeakMap();

/** Scrolls the newest score into view when it arrives, or when its board changes height, and a row that is pointed at. */
function followNewRows() {
  for (const rows of document.querySelectorAll(".rows")) {
    const played = rows.querySelectorAll(".played");
    const [last, state] = [played[played.length - 1], `${played.length} ${rows.clientHeight}`];
    const broken = rows.querySelector("[data-broken]");
    if (broken instanceof HTMLElement && pointedAt.get(rows) !== broken)
      rows.scrollTop = Math.min(rows.scrollTop, broken.offsetTop);
    pointedAt.set(rows, broken);
    if (followed.get(rows) === state) continue;
    followed.set(rows, state);
    if (!(last instanceof HTMLElement)) continue;
    const below = rows.querySelector(".current")?.clientHeight ?? 0;
    rows.scrollTop = last.offsetTop + last.offsetHeight + below + 4 - rows.clientHeight;
  }
}

/** @param {Scored} played @param {RowRules} rules @param {Extras} extras */
function playedRow(played, rules, { editor, broken, isPuzzle }) {
  const { attempt, guess, exact } = played;
  const name = isPuzzle ? t("row.clue", { attempt }) : t("row.guess", { attempt });
  return html(
    "li",
    {
      class: "row played",
      "data-broken": attempt === broken,
      "data-winning": exact === rules.code_size,
    },
    unseen(describeGuess(played, rules, isPuzzle)),
    editor && guess ? editor.rowTaker(guess, attempt, name) : rowNumber(attempt),
    editor && guess ? line(editor.pegTakers(guess, name)) : codePegs(guess, rules),
    pins(rules.code_size, played),
  );
}

/** @param {Position} position @param {import("./editor.js").Editor} editor */
function currentRow({ guesses, max_attempts, code_size }, editor) {
  const attempt = guesses.length + 1;
  const label = max_attempts
    ? t("row.currentOf", { attempt, most: max_attempts })
    : t("row.current", { attempt });
  const group = line(editor.slots(), { role: "group", "aria-label": label });
  return html("li", { class: "row current" }, rowNumber(attempt), group, pins(code_size));
}

/** @param {number} attempt @param {RowRules} rules */
function emptyRow(attempt, rules) {
  const holes = codePegs(Array(rules.code_size).fill(null), rules);
  const parts = [rowNumber(attempt), holes, pins(rules.code_size)];
  return html("li", { class: "row empty", "aria-hidden": true }, ...parts);
}

export function confetti() {
  // A step of the golden ratio scatters them evenly, and alike in every drawing.
  const pieces = Array.from({ length: CONFETTI }, (_, index) =>
    html("i", { "--across": ((index * 0.618) % 1).toFixed(2), "--turn": index % 7 }),
  );
  return html("div", { class: "confetti", "aria-hidden": true }, ...pieces);
}
