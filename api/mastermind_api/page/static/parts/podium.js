// The first three places, revealed from the lowest up.

import { html } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { shownName } from "../lib/names.js";
import { resultOf } from "../lib/words.js";
import { confetti } from "./board.js";

const MOST_ON_A_STEP = 3;
const MS_FOR_A_STEP = 2000;

/** @typedef {Entrant & {tag: string}} Row */

/** A long name is cut short, but never its tag. @param {Row} row */
export const named = ({ name, tag }) =>
  html(
    "span",
    { class: "entrant" },
    html("span", { class: "name" }, shownName(name)),
    tag && " ",
    tag,
  );

/** Equals share a step, so after a tie there are fewer than three. With no winner there is none. @param {Row[]} rows */
export function podium(rows) {
  const steps = [1, 2, 3]
    .map((rank) => rows.filter((row) => row.rank === rank && row.won > 0))
    .filter((equals) => equals.length > 0);
  const honored = steps.flatMap((equals) => equals.slice(0, MOST_ON_A_STEP));
  const drawn = steps.map((equals, index) =>
    html(
      "li",
      { "data-rank": equals[0].rank, "--delay": `${(steps.length - index - 1) * MS_FOR_A_STEP}ms` },
      ...equals.slice(0, MOST_ON_A_STEP).map(named),
      equals.length > MOST_ON_A_STEP &&
        html("small", {}, t("podium.more", { count: equals.length - MOST_ON_A_STEP })),
      html("div", { class: "step" }, html("b", {}, equals[0].rank), resultOf(equals[0])),
      index === 0 && confetti(),
    ),
  );
  const revealMs = steps.length * MS_FOR_A_STEP;
  return {
    node: steps.length > 0 && html("ol", { class: "podium" }, ...drawn),
    others: rows.filter((row) => !honored.includes(row)),
    revealMs,
  };
}
