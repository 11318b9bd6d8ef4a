// A puzzle: #puzzle=SEED&board=NAME. The seed makes it, so its address is all that sharing needs.

import { confirmed } from "../dialogs/dialog.js";
import { linkTo, offer } from "../dialogs/share.js";
import { call, randomKey } from "../lib/api.js";
import { actions, button, heading, html, layout, link, quiet } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { PRESETS } from "../lib/rules.js";
import { scoreOf } from "../lib/scoring.js";
import { boardName, count, score, spelt } from "../lib/words.js";
import { board } from "../parts/board.js";
import { Editor } from "../parts/editor.js";
import { firstVisitHelp, helpPanel } from "../parts/help.js";
import { ending } from "../parts/result.js";
import { messageOf, tableOf } from "../parts/table.js";

const TASK = "Only one code fits all these clues. Which?";

/** As an address spells it. @param {{name: string}} preset */
const slugOf = ({ name }) => name.toLowerCase().replaceAll(" ", "-");

/** @type {import("../app.js").View} */
export function showPuzzle(visit) {
  const [{ store }, { address }] = [visit.app, visit];
  const preset = PRESETS.find((one) => slugOf(one) === address.get("board")) ?? PRESETS[0];
  const seed = address.get("puzzle")?.trim() || randomKey().slice(0, 8);
  const id = `${encodeURIComponent(seed)}&board=${slugOf(preset)}`;
  const editor = new Editor(visit, { check, say: (text) => say({ text }) });
  let puzzle = /** @type {Puzzle | null} */ (null);
  /** @type {import("../parts/table.js").Note} */
  let note = { text: "" };
  visit.settle(`puzzle=${id}`);

  /** @param {typeof note} next */
  function say(next) {
    note = next;
    visit.redraw();
  }

  /** @param {"won" | "resigned"} status */
  function end(status) {
    store.remember(`puzzle:${id}`, status);
    store.remember("has-played", true);
    visit.redraw();
  }

  function check() {
    const [answer, { history, code, code_size }] = [
      editor.draft.code,
      /** @type {Puzzle} */ (puzzle),
    ];
    if (!answer) return say({ text: `Place ${count(code_size, "peg")} first.` });
    if (answer === code) return end("won");
    const wouldScore = (/** @type {Clue} */ clue) => score(scoreOf(clue.guess, answer));
    const at = history.findIndex((clue) => wouldScore(clue) !== score(clue));
    // Only an answer with a repeat that the rules forbid can fit every clue and be wrong.
    const text =
      at < 0
        ? "Nothing may repeat in this code. Change a marked peg."
        : `No: clue ${at + 1} would score ${wouldScore(history[at])}, but it scored ${score(history[at])}.`;
    say({ text, isError: true, broken: at + 1 });
  }

  async function giveUp() {
    if (
      await confirmed(
        "Give up this puzzle?",
        "You will see the code.",
        "Show the code",
        "Keep thinking",
      )
    )
      end("resigned");
  }

  const share = () =>
    offer(
      "Share this puzzle",
      "Whoever opens this link gets the same clues.",
      linkTo("puzzle", id),
    );

  /** @param {Puzzle} puzzle @param {string} status */
  const result = (puzzle, status) =>
    ending(
      visit,
      `${status === "won" ? "Solved! It is" : "The code was"} ${spelt(puzzle.code, puzzle)}.`,
      actions(
        link(`puzzle&board=${slugOf(preset)}`, "Next puzzle", { class: "primary" }),
        button("Share", share),
      ),
      quiet(
        "Or try ",
        ...PRESETS.filter((one) => one !== preset).flatMap((one, index) => [
          index ? " or " : "",
          link(`puzzle&board=${slugOf(one)}`, one.name),
        ]),
        ".",
      ),
    );

  /** @param {Puzzle} puzzle */
  function draw(puzzle) {
    const status = store.recall(`puzzle:${id}`) ?? "in_progress";
    const isOpen = status === "in_progress";
    const guesses = puzzle.history.map((clue, index) => ({ ...clue, attempt: index + 1 }));
    const code = isOpen ? null : puzzle.code;
    const position = {
      ...puzzle,
      status,
      guesses,
      code,
      max_attempts: guesses.length + Number(isOpen),
    };
    editor.follow(id, position);
    const corners = [
      iconButton("share", "Share this puzzle", share),
      isOpen && iconButton("flag", "Give up", giveUp),
    ];
    const extras = {
      corners,
      noun: "Clue",
      celebrates: true,
      ...(isOpen && { editor, broken: note.broken }),
    };
    return layout(
      "play",
      heading("Puzzle", boardName(puzzle)),
      tableOf({
        own: html("div", { id: "board" }, board(visit, position, extras)),
        tray: isOpen
          ? [
              firstVisitHelp(visit),
              messageOf({ ...note, text: note.text || TASK }),
              editor.controls(),
            ]
          : [result(puzzle, status)],
      }),
      html(
        "div",
        { class: "stack side" },
        helpPanel(puzzle, "The clues are already scored, and a wrong answer costs nothing."),
      ),
    );
  }

  return async () => {
    const body = { ...preset.rules, max_attempts: undefined, seed };
    /** @type {Puzzle} */
    const made = puzzle ?? (await call("POST", "puzzles", { body, isSlow: true }));
    puzzle = made;
    return () => draw(made);
  };
}
