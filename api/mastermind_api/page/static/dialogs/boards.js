// The boards of a group's members in one daily.

import { actions, html, quiet, stack } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { nameCell, tellApart } from "../lib/names.js";
import { CLASSIC_IN_FULL } from "../lib/rules.js";
import { progress } from "../lib/words.js";
import { smallBoard } from "../parts/board.js";
import { openScreen } from "./dialog.js";

const ROWS = 12;

/** @param {import("../app.js").App} app @param {Group} group @param {string} date */
export function showBoards(app, { id }, date) {
  openScreen(app, t("boards.theirGuesses"), (screen) => async () => {
    /** @type {List<MemberGame>} */
    const { items, more } = await screen.list(`groups/${id}/games?date=${date}`, ROWS);
    const nameOf = tellApart(items);
    /** @param {MemberGame} game */
    function card(game) {
      const state = game.status === "in_progress" ? t("common.playing") : progress(game);
      return html(
        "figure",
        { "data-key": game.player_id },
        html(
          "figcaption",
          {},
          nameCell(nameOf(game)),
          " ",
          game.in_time ? state : t("daily.late", { state }),
        ),
        game.guesses && smallBoard(game.guesses, CLASSIC_IN_FULL),
      );
    }
    return () =>
      stack(
        items.some((game) => !game.guesses) && quiet(t("boards.guessesShowMembers")),
        html("div", { class: "boards" }, ...items.map(card)),
        actions(more()),
      );
  });
}
