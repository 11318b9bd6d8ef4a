// A contest's ranking with the luck taken out: whole for its host, and one sentence for a player.

import { html, quiet, stack, unseen } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { ranking } from "./ranking.js";

const MARGIN = 0.5; // Attempts that the bars show beyond the best and the worst figure.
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
    await app.attempt(async () => keep(await app.player.call("GET", path, { isSlow: true })), keep);
    this.#isAsking = false;
    this.#screen.redraw();
  }

  /** @param {(row: Ranked) => unknown} choose */
  table(choose) {
    const report = this.#report;
    if (typeof report !== "object" || !report) return html("p", {}, report ?? "Marking the games…");
    const { items, pending } = report;
    const won = items.reduce((sum, row) => sum + row.won, 0);
    // By the figures, as the range of a player with two wins would squeeze all the others.
    const means = items.flatMap((row) => row.expected_attempts ?? []);
    const scale = [Math.min(...means) - MARGIN, Math.max(...means) + MARGIN];
    const isClose = (/** @type {ReportRow} */ row) =>
      [-1, 1].some((step) => overlap(row, items[items.indexOf(row) + step]));
    return stack(
      pending > 0 &&
        html(
          "label",
          {},
          `Marked ${won - pending} of ${count(won, "game")}. The ranks may still change.`,
          html("progress", { max: won, value: won - pending }),
        ),
      ranking(
        report,
        {
          Won: (row) => row.won,
          "Without luck": (row) =>
            html(
              "div",
              {},
              `${row.expected_attempts?.toFixed(2) ?? "–"}${isClose(row) ? " ≈" : ""}`,
              range(row, scale),
            ),
        },
        choose,
      ),
      quiet(
        "More wins come first, then the attempts that a win would take with average luck. " +
          "The range under it is where a player's true figure is likely to lie. " +
          "≈ marks a place that is too close to call, as its range overlaps a neighbor's.",
      ),
    );
  }

  /** @param {Standings} standings */
  sentence({ entrant_count }) {
    const report = this.#report;
    if (typeof report === "string" || report?.you?.won === 0) return null;
    if (!report?.you || report.pending) return quiet("Working out how much luck you had…");
    const { won, attempts, expected_attempts, rank } = report.you;
    const [took, fair] = [attempts / won, expected_attempts ?? 0];
    const luck =
      Math.abs(took - fair) < 0.1 ? "" : `, so you were ${took < fair ? "lucky" : "unlucky"}`;
    return html(
      "p",
      { id: "fair" },
      `You needed ${took.toFixed(1)} guesses for a win. With average luck, your play would need `,
      html("b", {}, fair.toFixed(1)),
      `${luck}. With luck taken out, you are number ${rank} of ${entrant_count}.`,
    );
  }
}

/** With one win there is no range, and so nothing can be called. @param {ReportRow} one @param {ReportRow | undefined} other */
export function overlap(one, other) {
  if (one.won !== other?.won || !one.won) return false;
  const [mine, theirs] = [one.expected_attempts_interval, other.expected_attempts_interval];
  return !mine || !theirs || (mine[0] <= theirs[1] && theirs[0] <= mine[1]);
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
    unseen(", range "),
    ends.map((end) => end.toFixed(1)).join("–"),
  );
}
