// How to play.

import { openDialog } from "../dialogs/dialog.js";
import { button, html, panel, quiet } from "../lib/dom.js";
import { rich, t } from "../lib/language.js";
import { sentences } from "../lib/words.js";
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
  legend(t("help.exactRightPlace"), t("help.misplacedCBelongs")),
  quiet(t("help.eFEarn")),
];

function aids() {
  const key = (/** @type {string} */ name) => html("kbd", { dir: "ltr", translate: "no" }, name);
  /** @param {string} title @param {import("../lib/dom.js").Child[]} text */
  const aid = (title, ...text) => html("li", {}, html("b", {}, title), " ", ...text);
  return html(
    "ul",
    { class: "aids" },
    aid(t("help.fillTheRow"), t("help.tapDragType")),
    aid(t("help.reuseAGuess"), t("help.tapOnePegs")),
    aid(t("help.takeNotes"), t("help.notesTapColor")),
    aid(
      t("help.keys"),
      ...rich("help.keyList", {
        enter: key(t("help.enterKey")),
        backspace: key("⌫"),
        sideways: key("← →"),
        down: key("↓"),
        up: key("↑"),
      }),
    ),
  );
}

/** What the two pins mean, in one line. */
export const shortLegend = () => legend(t("help.exactShort"), t("help.misplacedShort"));

/** Until it is skipped, or the first guess is made. @param {import("../lib/screen.js").Screen} screen */
export function firstVisitHelp(screen) {
  const { store } = screen.app;
  if (store.recall("has-played")) return null;
  const skip = button(t("help.skip"), () => {
    store.remember("has-played", true);
    screen.redraw();
  });
  const title = html("h3", {}, t("help.findHiddenCode"));
  return html("div", { class: "first-visit" }, title, skip, ...example());
}

/** Beside the board, where there is room. @param {Shape & RowRules} rules @param {string} more */
export const helpPanel = ({ allow_repeats, repeats_in_guesses }, more = "") =>
  panel(
    t("help.title"),
    { class: "panel help" },
    html(
      "p",
      {},
      sentences(
        allow_repeats ? t("help.mayRepeat") : t("help.neverRepeat"),
        !allow_repeats && repeats_in_guesses && t("help.yourGuessesThey"),
        more,
      ),
    ),
    legend(t("help.exactRightColor"), t("help.misplacedRightColor")),
    aids(),
  );

export function showHelp() {
  const goal = t("help.findHiddenCodeFew");
  openDialog(t("help.title"), [html("p", {}, goal), ...example(), aids()]);
}
