// The review of an ended game, with a chart of the codes left after each move.

import { call } from "./api.js";
import { byId, figures, html, svg, table } from "./dom.js";

const [WIDTH, HEIGHT, MARGIN] = [340, 140, 24];
const MAX_LABELS = 12;

let wanted = null;

export async function showReview(game) {
  wanted = game.id;
  byId("review").hidden = game.attempts === 0;
  if (game.attempts === 0) return;
  byId("review-body").replaceChildren("Reviewing your moves…");
  const parts = await call("GET", `games/${game.id}/analysis`).then(content, (failure) =>
    apology(failure, game),
  );
  if (wanted === game.id) byId("review-body").replaceChildren(...parts);
}

function apology(failure, game) {
  if (failure.error === "board-too-large") return ["This board has too many codes to review."];
  const retry = html("button", {}, "Review again");
  retry.addEventListener("click", () => showReview(game));
  return [html("p", {}, failure.message), retry];
}

function content({ skill, luck, solver_attempts, moves }) {
  const rows = moves.map((move) => [
    html("code", {}, move.guess),
    html("span", { class: `verdict ${move.verdict}` }, move.verdict),
    Math.floor(move.skill),
    Math.round(move.luck),
    move.skill === 100 ? "" : html("code", {}, move.best_guess),
  ]);
  return [
    figures({
      Skill: Math.floor(skill),
      Luck: Math.round(luck),
      "Solver's attempts": solver_attempts,
    }),
    chart([moves[0].remaining_before, ...moves.map((move) => move.remaining_after)]),
    table(["Guess", "Verdict", "Skill", "Luck", "Better"], rows),
    html(
      "p",
      { class: "quiet" },
      "Skill is 100 for a best guess, given what you knew. Luck is 50 on average.",
    ),
  ];
}

function chart(counts) {
  // On a log scale, equal drops are equal amounts of information.
  const x = (move) => MARGIN + (move * (WIDTH - 2 * MARGIN)) / (counts.length - 1);
  const floor = HEIGHT - MARGIN - 4;
  const y = (left) =>
    floor - (Math.log(left) / Math.log(Math.max(2, counts[0]))) * (floor - MARGIN);
  const every = Math.ceil(counts.length / MAX_LABELS);
  const marks = counts.flatMap((left, move) =>
    move % every
      ? []
      : [
          svg("circle", { cx: x(move), cy: y(left), r: 4 }),
          svg("text", { x: x(move), y: y(left) - 10 }, left),
          svg("text", { x: x(move), y: HEIGHT - 6, class: "tick" }, move || "start"),
        ],
  );
  const picture = svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Codes left: ${counts.join(", ")}`,
    },
    svg("line", { x1: 0, x2: WIDTH, y1: floor, y2: floor }),
    svg("polyline", { points: counts.map((left, move) => `${x(move)},${y(left)}`).join(" ") }),
    ...marks,
  );
  return html("figure", {}, html("figcaption", {}, "Codes left after each move"), picture);
}
