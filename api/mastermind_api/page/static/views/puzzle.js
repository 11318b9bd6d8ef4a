// A puzzle: #puzzle=SEED&board=NAME. The seed makes it, so its address is all that sharing needs.

import { confirmed } from "../dialogs/dialog.js";
import { linkTo, offer } from "../dialogs/share.js";
import { call, randomKey } from "../lib/api.js";
import { actions, button, heading, html, layout, link, quiet } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { rich, t } from "../lib/language.js";
import { presets } from "../lib/rules.js";
import { scoreOf } from "../lib/scoring.js";
import { boardName, score, spelt, theCodeWas } from "../lib/words.js";
import { board } from "../parts/board.js";
import { Editor } from "../parts/editor.js";
import { helpPanel, shortLegend } from "../parts/help.js";
import { ending } from "../parts/result.js";
import { messageOf, placeFirst, tableOf } from "../parts/table.js";

/** @type {import("../app.js").View} */
export function showPuzzle(visit) {
  const [{ store }, { address }] = [visit.app, visit];
  // The menu's link names none, and leads back to one that was left unfinished.
  const asked =
    address.get("puzzle") || address.has("board")
      ? address
      : new URLSearchParams(`puzzle=${store.recall("open-puzzle") ?? ""}`);
  const preset = presets().find((one) => one.slug === asked.get("board")) ?? presets()[0];
  const seed = asked.get("puzzle")?.trim() || randomKey().slice(0, 8);
  const id = `${encodeURIComponent(seed)}&board=${preset.slug}`;
  const editor = new Editor(visit, { check, say: (text) => say({ text }) });
  let puzzle = /** @type {Puzzle | null} */ (null);
  /** @type {import("../parts/table.js").Note} */
  let note = { text: "" };
  let notedAnswer = ""; // A verdict goes once the answer has changed.
  if (!store.recall(`puzzle:${id}`)) store.remember("open-puzzle", id);
  visit.settle(`puzzle=${id}`);

  /** @param {typeof note} next */
  function say(next) {
    [note, notedAnswer] = [next, String(editor.draft.saved.colors)];
    visit.redraw();
  }

  /** @param {"won" | "resigned"} status */
  function end(status) {
    store.remember(`puzzle:${id}`, status);
    if (store.recall("open-puzzle") === id) store.remember("open-puzzle", null);
    store.remember("has-played", true);
    visit.redraw();
  }

  function check() {
    const [answer, { history, code, code_size }] = [
      editor.draft.code,
      /** @type {Puzzle} */ (puzzle),
    ];
    if (!answer) return say({ text: placeFirst({ code_size }) });
    if (answer === code) return end("won");
    const wouldScore = (/** @type {Clue} */ clue) => score(scoreOf(clue.guess, answer));
    const at = history.findIndex((clue) => wouldScore(clue) !== score(clue));
    // Only an answer with a repeat that the rules forbid can fit every clue and be wrong.
    const text =
      at < 0
        ? t("puzzle.nothingMayRepeat")
        : t("puzzle.wrong", {
            row: at + 1,
            would: wouldScore(history[at]),
            scored: score(history[at]),
          });
    say({ text, isError: true, broken: at + 1 });
  }

  async function giveUp() {
    if (
      await confirmed(
        t("puzzle.giveUpPuzzle"),
        t("puzzle.youSeeCode"),
        t("common.showTheCode"),
        t("puzzle.keepThinking"),
      )
    )
      end("resigned");
  }

  const share = () =>
    offer(t("puzzle.shareThisPuzzle"), t("puzzle.whoeverOpensLink"), linkTo("puzzle", id));

  /** @param {number} index */
  function otherBoard(index) {
    const { slug, name } = presets().filter((one) => one.slug !== preset.slug)[index];
    return link(`puzzle&board=${slug}`, name);
  }

  /** @param {Puzzle} puzzle @param {string} status */
  const result = (puzzle, status) =>
    ending(
      visit,
      status === "won"
        ? t("puzzle.solved", { code: spelt(puzzle.code, puzzle) })
        : theCodeWas(puzzle.code, puzzle),
      actions(
        link(`puzzle&board=${preset.slug}`, t("puzzle.nextPuzzle"), { class: "primary" }),
        button(t("common.share"), share),
      ),
      quiet(...rich("puzzle.otherBoards", { one: otherBoard(0), other: otherBoard(1) })),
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
    if (notedAnswer !== String(editor.draft.saved.colors)) note = { text: "" };
    const corners = [
      iconButton("share", t("puzzle.shareThisPuzzle"), share),
      isOpen && iconButton("flag", t("common.giveUp"), giveUp),
    ];
    const extras = {
      corners,
      isPuzzle: true,
      celebrates: true,
      ...(isOpen && { editor, broken: note.broken }),
    };
    return layout(
      "play",
      heading(t("menu.puzzle"), boardName(puzzle)),
      tableOf({
        own: html("div", { id: "board" }, board(visit, position, extras)),
        tray: isOpen
          ? [
              !store.recall("has-played") && shortLegend(),
              messageOf({ ...note, text: note.text || t("puzzle.onlyOneCode") }),
              editor.controls(),
            ]
          : [result(puzzle, status)],
      }),
      html("div", { class: "stack side" }, helpPanel(puzzle, t("puzzle.cluesAlreadyScored"))),
    );
  }

  return async () => {
    const body = { ...preset.rules, max_attempts: undefined, seed };
    /** @type {Puzzle} */
    const made = puzzle ?? (await call("POST", "puzzles", { body }));
    puzzle = made;
    return () => draw(made);
  };
}
