// Draws a game, for its player or for a spectator.

import { byId, count, html } from "./dom.js";

const MAX_PINS = 8;
const MAX_WAITING_ROWS = 12;

export const spelt = (letters) => [...letters].join(" ");

export function paint(peg, letter) {
  peg.textContent = letter ?? "";
  if (letter) {
    peg.dataset.color = letter;
    peg.style.setProperty("--index", letter.codePointAt(0));
  } else {
    delete peg.dataset.color;
  }
  return peg;
}

export function describeGuess({ attempt, guess, exact, misplaced }) {
  const letters = guess ? `, ${spelt(guess)}` : "";
  return `Guess ${attempt}${letters}: ${exact} exact, ${misplaced} misplaced.`;
}

export function describeOutcome(game) {
  const code = game.code ? ` The code was ${spelt(game.code)}.` : "";
  if (game.status === "won") return `Solved in ${count(game.attempts, "attempt")}!`;
  return `${game.status === "lost" ? "Out of attempts." : "Given up."}${code}`;
}

export function boardName(rules) {
  const name = `${count(rules.code_size, "peg")}, ${count(rules.nb_colors, "color")}`;
  return rules.allow_repeats ? name : `${name}, no repeats`;
}

/** `slots` are the buttons of the guess in the making, if there is one. */
export function drawBoard(game, title, slots = null) {
  const size = game.code_size;
  byId("title").textContent = title;
  byId("rules").textContent = boardName(game) + (game.hard_mode ? ", hard mode" : "");
  byId("board").hidden = false;
  byId("board").toggleAttribute("data-crowded", size > 5);
  byId("secret").replaceChildren(
    html("span"),
    pegs(game.code ?? "?".repeat(size)),
    html("span", { class: "unseen" }, game.code ? `Code: ${spelt(game.code)}` : "Hidden code"),
  );
  const rows = game.guesses.map((guess) => playedRow(guess, size));
  rows.at(-1)?.classList.add("fresh");
  if (game.status === "in_progress") {
    if (slots) rows.push(currentRow(game, slots));
    const last = game.max_attempts ?? 0;
    while (last <= MAX_WAITING_ROWS && rows.length < last)
      rows.push(waitingRow(rows.length + 1, size));
  }
  byId("rows").replaceChildren(...rows);
}

const decoration = (name, ...children) =>
  html("span", { class: name, "aria-hidden": true }, ...children);

const pegs = (letters) =>
  decoration(
    "pegs",
    ...[...letters].map((letter) => paint(html("span", { class: "peg" }), letter)),
  );

function pins(size, exact = 0, misplaced = 0) {
  const pin = (kind) => html("span", { class: `pin ${kind}` });
  if (size > MAX_PINS) {
    const number = (value) => html("span", {}, value);
    return decoration(
      "pins counted",
      pin("exact"),
      number(exact),
      pin("misplaced"),
      number(misplaced),
    );
  }
  const kind = (index) => (index < exact ? "exact" : index < exact + misplaced ? "misplaced" : "");
  const group = decoration("pins", ...Array.from({ length: size }, (_, index) => pin(kind(index))));
  group.style.setProperty("--columns", Math.min(3, Math.ceil(size / 2)));
  return group;
}

function playedRow(guess, size) {
  return html(
    "li",
    { class: "row played" },
    decoration("number", guess.attempt),
    pegs(guess.guess ?? "?".repeat(size)),
    pins(size, guess.exact, guess.misplaced),
    html("span", { class: "unseen" }, describeGuess(guess)),
  );
}

function currentRow(game, slots) {
  const attempt = game.attempts + 1;
  const label = `Guess ${attempt}${game.max_attempts ? ` of ${game.max_attempts}` : ""}`;
  const group = html("span", { class: "pegs", role: "group", "aria-label": label }, ...slots);
  return html(
    "li",
    { class: "row current" },
    decoration("number", attempt),
    group,
    emptyPins(game.code_size),
  );
}

function waitingRow(attempt, size) {
  const holes = pegs(Array(size).fill(null));
  return html(
    "li",
    { class: "row waiting", "aria-hidden": true },
    decoration("number", attempt),
    holes,
    emptyPins(size),
  );
}

const emptyPins = (size) => (size > MAX_PINS ? html("span") : pins(size));
