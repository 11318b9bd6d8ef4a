// A contest's standings. Its host can switch to the fair ranking, and take either as a file.

import { showEntrant } from "../dialogs/entrant.js";
import { actions, button, html, panel, quiet } from "../lib/dom.js";
import { leftToRight } from "../lib/isolates.js";
import { numeral, t } from "../lib/language.js";
import { download } from "../lib/spreadsheet.js";
import { progress } from "../lib/words.js";
import { FairRanking } from "./fair-ranking.js";
import { ranking } from "./ranking.js";

const NOTE = "file-status";

/** With one round, sums would show a loss as no attempts. @param {Entrant} row */
function resultOfOne({ started, played, won, attempts }) {
  if (won) return progress({ status: "won", attempts });
  return played ? t("common.notSolved") : started ? t("common.playing") : t("common.notBegun");
}

/** @param {Standings} standings @param {(row: Ranked) => unknown} [choose] */
export function standingsTable(standings, choose) {
  const { rounds } = standings.challenge;
  /** @type {Record<string, (row: Entrant) => string | number>} */
  const columns =
    rounds === 1
      ? { [t("common.result")]: resultOfOne }
      : {
          [t("column.played")]: (row) => leftToRight([numeral(row.played), numeral(rounds)], "/"),
          [t("column.won")]: (row) => row.won,
          [t("column.attempts")]: (row) => row.attempts,
        };
  if (standings.items.length > 0)
    return ranking(standings, standings.challenge.waiting ? null : columns, choose);
  return html("p", {}, standings.hidden ? t("standings.hidden") : t("common.nobodyJoinedYet"));
}

export class StandingsPanel {
  #visit;
  #showsFair = false;

  /** @param {import("../app.js").Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.fair = new FairRanking(visit);
  }

  /** Call on each load. @param {Standings} standings */
  follow(standings) {
    const { can_manage, closed } = standings.challenge;
    if ((can_manage && this.#showsFair) || (closed && standings.you)) this.fair.follow(standings);
  }

  /** @param {Standings & List<Entrant>} standings */
  draw(standings) {
    const [visit, { id, can_manage, closed, waiting, hide_standings }] = [
      this.#visit,
      standings.challenge,
    ];
    const isFair = can_manage && this.#showsFair;
    const choose = (/** @type {Ranked} */ row) => showEntrant(visit.app, id, row);
    /** @param {string} label @param {boolean} fair */
    const tab = (label, fair) => {
      const show = () => {
        this.#showsFair = fair;
        return visit.refresh();
      };
      return button(label, show, { "aria-pressed": String(fair === isFair) });
    };
    const file = () =>
      visit.act(NOTE, () =>
        download(visit.app.player, `challenges/${id}/${isFair ? "report" : "standings"}?`),
      );
    const plain = () => [
      standingsTable(standings, can_manage ? choose : undefined),
      standings.more(),
      quiet(closed && waiting ? t("standings.neverStarted") : t("standings.moreWinsCome")),
    ];
    return panel(
      can_manage ? t("common.results") : t("common.standings"),
      {},
      can_manage &&
        html(
          "div",
          { class: "tabs" },
          tab(t("common.standings"), false),
          tab(t("standings.fairRanking"), true),
        ),
      can_manage && hide_standings && !closed && quiet(t("standings.onlyYouCan")),
      html(
        "div",
        { id: "standings", class: "stack" },
        ...(isFair ? [this.fair.table(choose)] : plain()),
      ),
      can_manage && quiet(t("standings.chooseNameSee")),
      actions(
        !standings.hidden &&
          button(t("common.spreadsheet"), file, { disabled: isFair && !this.fair.isWhole }),
      ),
      visit.note(NOTE),
    );
  }
}
