// Draws a game, for its player or for a spectator.

import { html } from "../lib/dom.js";
import { count, describeGuess, spelt } from "../lib/words.js";
import { codePegs, line } from "./pegs.js";

const MAX_PINS = 8;
const MAX_WAITING_ROWS = 12;
const MAX_ATTEMPTS = 1000;

/** @param {AnyGame} game @param {HTMLElement[] | null} slots The buttons of the guess being typed. */
export function board(game, slots = null) {
  const spoken = game.code ? `Code: ${spelt(game.code, game)}` : "Hidden code";
  const rows = game.guesses.map((guess) => playedRow(guess, game));
  if (slots) {
    rows.push(currentRow(game, slots));
    const last = game.max_attempts ?? 0;
    while (last <= MAX_WAITING_ROWS && rows.length < last)
      rows.push(waitingRow(rows.length + 1, game));
  }
  return html(
    "div",
    { class: "board" },
    html("div", { class: "row secret" }, html("span"), codePegs(game.code, game), unseen(spoken)),
    html("ol", { class: "rows", "aria-label": "Guesses" }, ...rows),
    html("p", { class: "attempts" }, game.status === "in_progress" && attemptsLeft(game)),
  );
}

/** Scrolls to the row being typed, or else to the last that was played. */
export function revealLastRow() {
  const row =
    document.querySelector(".row.current") ?? document.querySelector(".played:last-child");
  row?.scrollIntoView({ block: "nearest" });
}

/** @param {AnyGame} game */
function attemptsLeft({ attempts, attempts_left }) {
  const left = attempts_left ?? MAX_ATTEMPTS - attempts;
  return attempts_left === null && left > 100
    ? "Attempts left: no limit"
    : `${count(left, "attempt")} left`;
}

/** @param {string} text */
const unseen = (text) => html("span", { class: "unseen" }, text);

/** @param {number} attempt */
const number = (attempt) => html("span", { class: "number", "aria-hidden": true }, attempt);

/** @param {string} kind */
export const pin = (kind) => html("span", { class: `pin ${kind}` });

/** @param {number} size @param {WatchedGuess | null} scored */
function pins(size, scored = null) {
  const { exact = 0, misplaced = 0 } = scored ?? {};
  if (size > MAX_PINS) {
    const counts = [
      pin("exact"),
      html("span", {}, exact),
      pin("misplaced"),
      html("span", {}, misplaced),
    ];
    return html("span", { class: "pins counted", "aria-hidden": true }, ...(scored ? counts : []));
  }
  const all = Array.from({ length: size }, (_, index) =>
    pin(index < exact ? "exact" : index < exact + misplaced ? "misplaced" : ""),
  );
  const columns = Math.min(3, Math.ceil(size / 2));
  return html("span", { class: "pins", "aria-hidden": true, "--columns": columns }, ...all);
}

/** @param {WatchedGuess} played @param {Rules} rules */
function playedRow(played, rules) {
  const parts = [
    number(played.attempt),
    codePegs(played.guess, rules),
    pins(rules.code_size, played),
  ];
  return html("li", { class: "row played" }, ...parts, unseen(describeGuess(played, rules)));
}

/** @param {AnyGame} game @param {HTMLElement[]} slots */
function currentRow(game, slots) {
  const attempt = game.attempts + 1;
  const label = `Guess ${attempt}${game.max_attempts ? ` of ${game.max_attempts}` : ""}`;
  const group = line(slots, { role: "group", "aria-label": label });
  return html("li", { class: "row current" }, number(attempt), group, pins(game.code_size));
}

/** @param {number} attempt @param {Rules} rules */
function waitingRow(attempt, rules) {
  const holes = codePegs(Array(rules.code_size).fill(null), rules);
  const parts = [number(attempt), holes, pins(rules.code_size)];
  return html("li", { class: "row waiting", "aria-hidden": true }, ...parts);
}
