// The review of an ended game.

import { call } from "../lib/api.js";
import { button, figures, fill, html, panel, quiet, table } from "../lib/dom.js";
import { canBeSolved } from "../lib/rules.js";
import { chart } from "./chart.js";

/** @param {import("../app.js").App} app @param {Game} game */
export function reviewPanel(app, game) {
  const body = html("div", { class: "stack" });

  function load() {
    fill(body, "Reviewing your moves…");
    return app.attempt(
      async () => fill(body, ...content(await call("GET", `games/${game.id}/analysis`))),
      (text) => fill(body, html("p", {}, text), button("Review again", load)),
    );
  }

  if (game.attempts === 0) return null;
  if (canBeSolved(game)) load();
  else fill(body, "This board has too many codes to review.");
  return panel("Review", { id: "review" }, body);
}

/** @param {Analysis} analysis */
function content({ skill, luck, solver_attempts, moves }) {
  const rows = moves.map((move) => [
    html("code", {}, move.guess),
    html("span", { class: `verdict ${move.verdict}` }, move.verdict),
    Math.floor(move.skill),
    Math.round(move.luck),
    move.skill < 100 && html("code", {}, move.best_guess),
  ]);
  return [
    figures({
      Skill: Math.floor(skill),
      Luck: Math.round(luck),
      "Solver's attempts": solver_attempts,
    }),
    chart([moves[0].remaining_before, ...moves.map((move) => move.remaining_after)]),
    table(["Guess", "Verdict", "Skill", "Luck", "Better"], rows),
    quiet("Skill is 100 for a best guess, given what you knew. Luck is 50 on average."),
  ];
}
