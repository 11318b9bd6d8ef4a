// How to play.

import { openDialog } from "../dialogs/dialog.js";
import { button, html, panel, quiet } from "../lib/dom.js";
import { pin } from "./pegs.js";
import { comparison } from "./why.js";

const EXAMPLE = { colors: "ABCDEF", color_names: null, code_size: 4 };

/** @param {string} exact @param {string} misplaced */
const legend = (exact, misplaced) =>
  html(
    "ul",
    { class: "legend" },
    html("li", {}, pin("exact"), exact),
    html("li", {}, pin("misplaced"), misplaced),
  );

const example = () => [
  comparison("ACEF", "ABCD", EXAMPLE),
  legend("Exact: A is in the right place.", "Misplaced: C belongs in another place."),
  quiet("E and F earn nothing. The pins do not say which pegs earned them."),
];

function aids() {
  const key = (/** @type {string} */ name) => html("kbd", {}, name);
  /** @param {string} title @param {import("../lib/dom.js").Child[]} text */
  const aid = (title, ...text) => html("li", {}, html("b", {}, `${title} `), ...text);
  return html(
    "ul",
    { class: "aids" },
    aid("Fill the row.", "Tap, drag or type colors. Tap a peg to change it."),
    aid("Reuse a guess.", "Tap one of its pegs, or its number for the whole row."),
    aid(
      "Take notes.",
      "With Notes on, tap a color to cross it out or mark it as sure, and a peg to hold it for the next row. A right click does the same.",
    ),
    aid(
      "Keys.",
      ...[key("Enter"), " checks, ", key("Backspace"), " erases, ", key("←"), " ", key("→")],
      ...[" choose a peg, ", key("↓"), " holds it, and ", key("↑"), " takes the last guess."],
    ),
  );
}

/** Until it is skipped, or the first guess is made. @param {import("../lib/screen.js").Screen} screen */
export function firstVisitHelp(screen) {
  const { store } = screen.app;
  if (store.recall("has-played")) return null;
  const skip = button("Skip", () => {
    store.remember("has-played", true);
    screen.redraw();
  });
  const title = html("h3", {}, "Find the hidden code. For example:");
  return html("div", { class: "first-visit" }, title, skip, ...example());
}

/** Beside the board, where there is room. @param {Shape & RowRules} rules @param {string} more */
export const helpPanel = ({ allow_repeats, repeats_in_guesses }, more = "") =>
  panel(
    "How to play",
    { class: "panel help" },
    html(
      "p",
      {},
      `Find the hidden code, in which colors ${allow_repeats ? "may" : "never"} repeat. `,
      !allow_repeats && repeats_in_guesses && "In your guesses they may. ",
      more,
    ),
    legend("Exact: right color, right place", "Misplaced: right color, wrong place"),
    aids(),
  );

export function showHelp() {
  const goal =
    "Find the hidden code in as few guesses as you can. Pins tell how close each one was. " +
    "Duels and challenges have no hints.";
  openDialog("How to play", [html("p", {}, goal), ...example(), aids()]);
}
