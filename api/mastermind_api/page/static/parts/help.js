// How to play.

import { html, panel, quiet } from "../lib/dom.js";
import { pin } from "./board.js";

/** @param {Rules} rules */
const basics = ({ allow_repeats, repeats_in_guesses }) => [
  html(
    "p",
    {},
    `Find the hidden code, in which colors ${allow_repeats ? "may" : "never"} repeat. `,
    !allow_repeats && repeats_in_guesses && "In your guesses they may. ",
    "Tap colors to fill the row, and tap a peg to change it. Pins tell how close you were:",
  ),
  html(
    "ul",
    { class: "legend" },
    html("li", {}, pin("exact"), "Exact: right color, right place"),
    html("li", {}, pin("misplaced"), "Misplaced: right color, wrong place"),
  ),
];

/** For above the board, on screens where the panel is out of sight. @param {Rules} rules */
export const firstVisitHelp = (rules) => html("div", { class: "first-visit" }, ...basics(rules));

/** @param {Rules} rules */
export function helpPanel(rules) {
  const key = (/** @type {string} */ name) => html("kbd", {}, name);
  const keys = ["You can type too. ", key("Enter"), " checks, ", key("Backspace"), " erases, and "];
  return panel(
    "How to play",
    {},
    ...basics(rules),
    quiet("The order of the pins says nothing about the pegs."),
    quiet(...keys, key("←"), " ", key("→"), " choose a peg."),
  );
}
