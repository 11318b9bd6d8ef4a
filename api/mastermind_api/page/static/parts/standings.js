// A contest's standings. Its host can switch to the fair ranking, and take either as a file.

import { showEntrant } from "../dialogs/entrant.js";
import { actions, button, html, panel, quiet } from "../lib/dom.js";
import { download } from "../lib/spreadsheet.js";
import { NEVER_STARTED, STANDINGS_HIDDEN } from "../lib/words.js";
import { FairRanking } from "./fair-ranking.js";
import { ranking } from "./ranking.js";

const NOTE = "file-status";

/** @param {Standings} standings @param {(row: Ranked) => unknown} [choose] */
export function standingsTable(standings, choose) {
  /** @type {Record<string, (row: Entrant) => string | number>} */
  const columns = {
    Played: (row) => `${row.played}/${standings.challenge.rounds}`,
    Won: (row) => row.won,
    Attempts: (row) => row.attempts,
  };
  if (standings.items.length > 0)
    return ranking(standings, standings.challenge.waiting ? null : columns, choose);
  return html("p", {}, standings.hidden ? STANDINGS_HIDDEN : "Nobody has joined yet.");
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
      quiet(
        closed && waiting
          ? NEVER_STARTED
          : "More wins come first, then fewer attempts. Time plays no part.",
      ),
    ];
    return panel(
      can_manage ? "Results" : "Standings",
      {},
      can_manage &&
        html("div", { class: "tabs" }, tab("Standings", false), tab("Fair ranking", true)),
      can_manage && hide_standings && !closed && quiet("Only you can see these until it closes."),
      html(
        "div",
        { id: "standings", class: "stack" },
        ...(isFair ? [this.fair.table(choose)] : plain()),
      ),
      can_manage &&
        quiet("Choose a name to see that player's games, or to rename, hand over or remove them."),
      actions(
        !standings.hidden &&
          button("Spreadsheet", file, { disabled: isFair && !this.fair.isWhole }),
      ),
      visit.note(NOTE),
    );
  }
}
