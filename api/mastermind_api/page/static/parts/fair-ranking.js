// A contest's ranking with the luck taken out: whole for its host, and one sentence for a player.

import { nullIf } from "../lib/api.js";
import { html, quiet, stack, unseen } from "../lib/dom.js";
import { leftToRight } from "../lib/isolates.js";
import { decimal, numeral, rich, t } from "../lib/language.js";
import { tellApart } from "../lib/names.js";
import { listed, ordinal, roundsOf, sentences } from "../lib/words.js";
import { ranking, rankOf } from "./ranking.js";

const MARGIN = 0.5; // Attempts that the bars show beyond the best and the worst figure.
const [PLACES_READ_OUT, NAMES_READ_OUT] = [3, 5];
const PAUSE_MS = 5000; // Between a player's questions, as a whole class is asking.

/** Marking takes seconds, so the screen does not wait for it. */
export class FairRanking {
  #screen;
  /** @type {ContestReport | string | null} A string is a refusal. */
  #report = null;
  #isAsking = false;
  #askedFor = "";
  #askedAt = 0;

  /** @param {import("../lib/screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  get isWhole() {
    return typeof this.#report === "object" && this.#report?.pending === 0;
  }

  /** Call on each load. A whole report is asked for again only if `standings` differ. @param {Standings} standings */
  async follow(standings) {
    const [{ app }, { items, you, next, challenge }] = [this.#screen, standings];
    // The stamp covers the rows beyond the screen's. Without it, a host keeps asking.
    const beyond =
      next && challenge.can_manage && (app.news.current?.ranking?.stamp ?? Math.random());
    const state = JSON.stringify([items, you, challenge, standings.entrant_count, beyond]);
    const pause = this.isWhole ? Infinity : challenge.can_manage ? 0 : PAUSE_MS;
    if (this.#isAsking || (state === this.#askedFor && performance.now() < this.#askedAt + pause))
      return;
    [this.#isAsking, this.#askedFor, this.#askedAt] = [true, state, performance.now()];
    const keep = (/** @type {ContestReport | string} */ report) => {
      this.#report = report;
    };
    const path = `challenges/${standings.challenge.id}/report`;
    const ask = () =>
      app.player.call("GET", path, { isSlow: true }).catch(nullIf("not-allowed-in-challenge"));
    const withheld = t("fair.withheld");
    await app.attempt(async () => keep((await ask()) ?? withheld), keep);
    this.#isAsking = false;
    this.#screen.redraw();
  }

  /** @param {(row: Ranked) => unknown} choose */
  table(choose) {
    if (typeof this.#report !== "object" || !this.#report)
      return html("p", {}, this.#report ?? t("fairRanking.markingTheGames"));
    const report = this.#report;
    const { items, pending } = report;
    const won = items.reduce((sum, row) => sum + row.won, 0);
    // By the figures, as the range of a player with two wins would squeeze all the others.
    const means = items.flatMap((row) => row.expected_attempts ?? []);
    const scale = [Math.min(...means) - MARGIN, Math.max(...means) + MARGIN];
    /** @param {ReportRow} row */
    function place(row) {
      const [best, worst] = report.rank_ranges[row.player_id];
      const isClear = best === worst;
      const note = isClear ? t("fair.clear") : t("fair.places", { best, worst });
      return html(
        "div",
        { class: "place" },
        rankOf(row),
        " ",
        row.won > 0 && html("small", { class: isClear && "clear" }, note),
      );
    }
    return stack(
      pending > 0 &&
        html(
          "label",
          {},
          t("fair.marked", { done: won - pending, count: won }),
          html("progress", { max: won, value: won - pending }),
        ),
      !pending && html("p", { id: "verdict" }, readOut(report).join(" ")),
      ranking(
        report,
        {
          [t("column.won")]: (row) => row.won,
          [t("column.withoutLuck")]: (row) =>
            html(
              "div",
              {},
              row.expected_attempts === null ? "–" : decimal(row.expected_attempts, 3),
              range(row, scale),
            ),
        },
        choose,
        place,
      ),
      quiet(t("fairRanking.moreWinsCome")),
    );
  }

  /** @param {Standings} standings */
  sentence({ entrant_count }) {
    const report = this.#report;
    if (typeof report === "string" || report?.you?.won === 0) return null;
    if (!report?.you || report.pending) return quiet(t("fairRanking.workingOutHow"));
    const { won, attempts, expected_attempts, rank } = report.you;
    const [took, fair] = [attempts / won, expected_attempts ?? 0];
    const luck = took < fair ? t("fair.lucky") : t("fair.unlucky");
    return html(
      "p",
      { id: "fair" },
      ...rich("fair.needed", { took: decimal(took, 1), fair: html("b", {}, decimal(fair, 1)) }),
      " ",
      sentences(
        Math.abs(took - fair) >= 0.1 && luck,
        t("fair.place", { place: ordinal(rank), players: entrant_count }),
      ),
    );
  }
}

/** What a teacher can say of the top places: those that are clear, up to the first that is not. @param {ContestReport} report */
export function readOut({ items, rank_ranges }) {
  const [nameOf, winners] = [tellApart(items), items.filter((row) => row.won)];
  const said = [];
  if (!winners.length) return [t("fairRanking.nobodyWonRound")];
  for (let place = 1; place <= Math.min(PLACES_READ_OUT, winners.length); place++) {
    const names = winners
      .slice(place - 1)
      .filter((row) => rank_ranges[row.player_id][0] <= place)
      .map(nameOf);
    if (names.length === 1) {
      said.push(t("fair.clearly", { name: names[0], place: ordinal(place) }));
      continue;
    }
    said.push(t("fair.tooClose", { place: ordinal(place), names: listed(names, NAMES_READ_OUT) }));
    const behind = items.length - rank_ranges[winners[place - 1].player_id][1];
    if (behind) said.push(t("fair.ahead", { name: names[0], count: behind }));
    break;
  }
  return said;
}

/** The formula is fitted to a simulation, which `bench/ranges.py` repeats. @param {number} rounds */
export function whatRoundsTell(rounds) {
  if (rounds < 3) return t("fairRanking.fewRoundsLuck");
  const gap = numeral(1.5 / Math.sqrt(rounds - 1.8), { maximumSignificantDigits: 1 });
  return t("fair.roundsTell", { rounds: roundsOf(rounds), gap });
}

/** @param {ReportRow} row @param {number[]} scale */
function range({ expected_attempts_interval: ends }, [least, most]) {
  if (!ends) return null;
  const [from, to] = ends.map((end) =>
    Math.max(0, Math.min(1, (end - least) / (most - least))).toFixed(3),
  );
  return html(
    "span",
    { class: "range", "--from": from, "--to": to },
    unseen(` ${t("fair.range")} `),
    leftToRight(
      ends.map((end) => decimal(end, 1)),
      "–",
    ),
  );
}
