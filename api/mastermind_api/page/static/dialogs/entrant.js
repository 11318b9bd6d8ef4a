// For a host: one player's games with their reviews, and the ways to put their entry right.

import { randomKey } from "../lib/api.js";
import { actions, button, form, html, inputOf, quiet, stack, table } from "../lib/dom.js";
import { inARow, t } from "../lib/language.js";
import { isSameName, tagged, tellApart } from "../lib/names.js";
import { sameRules } from "../lib/rules.js";
import { clockOf, progress, roundsOf, sentences, spelt } from "../lib/words.js";
import { field } from "../parts/fields.js";
import { reviewOf } from "../parts/review.js";
import { confirmed, openDialog, openScreen } from "./dialog.js";

const NOTE = "entrant-status";
const MOST_ENTRANTS = 1000;

/** @param {import("../app.js").App} app @param {string} challengeId @param {Ranked} entrant */
export function showEntrant(app, challengeId, { name, player_id }) {
  const [path, key] = [`challenges/${challengeId}`, randomKey()];
  const entry = `${path}/players/${player_id}`;

  openScreen(app, name, (screen) => async () => {
    /** @type {[Standings, Page<HostedGame>]} */
    const [{ challenge: rules, items: everyone }, { items }] = await Promise.all([
      app.player.list(`${path}/standings?`, MOST_ENTRANTS),
      app.player.list(`${path}/games?player_id=${player_id}`),
    ]);
    const between = rules.color_names ? " " : "";
    const rows = items.map((game) => [
      game.round,
      stack(
        progress(game),
        !!game.code &&
          game.attempts > 0 &&
          button(t("common.review"), () => review(game), {
            "aria-label": t("entrant.reviewRound", { round: game.round }),
          }),
      ),
      inARow(game.guesses?.map(({ guess }) => spelt(guess ?? "", rules, between)) ?? []),
      spelt(game.code ?? "", rules, between),
    ]);

    /** @param {HostedGame} game */
    function review({ round, guesses, code }) {
      const noClock = { time_limit: undefined, guess_time_limit: undefined };
      const body = { ...sameRules(rules), ...noClock, history: guesses, code };
      return screen.act(NOTE, async () => {
        const analysis = await app.player.call("POST", "review", { body, isSlow: true });
        openDialog(t("entrant.reviewOfRound", { round }), [
          stack(...reviewOf({ ...rules, code, guesses: guesses ?? [] }, analysis)),
        ]);
      });
    }

    async function remove() {
      const about = t("entrant.theyLeaveStandings");
      const clock = clockOf(rules) && t("entrant.clockOpenRound");
      if (
        !(await confirmed(
          t("common.removeQuestion", { name }),
          sentences(about, clock),
          t("common.remove"),
        ))
      )
        return;
      await change("DELETE", entry);
    }

    /** @param {string} method @param {string} path @param {import("../lib/api.js").Options} options */
    const change = (method, path, options = {}) =>
      screen.act(NOTE, async () => {
        await app.player.call(method, path, options);
        await app.refresh();
      });
    /** @param {HTMLFormElement} typed */
    const rename = (typed) =>
      change("PATCH", entry, { body: { name: inputOf(typed, "name").value } });
    /** @param {string} to */
    const handOver = (to) => change("POST", `${entry}/hand-over`, { body: { to }, key: key + to });
    const own = everyone.find((row) => row.player_id === player_id);
    const others = everyone.filter((row) => row !== own && row.player_id !== rules.host_id);
    const nameField = { name: "name", value: own?.name, required: true, maxlength: 40 };

    return () =>
      stack(
        own && own.player_id !== rules.host_id && handingOver(own, others, handOver),
        screen.note(NOTE),
        form(
          rename,
          { class: "one-line" },
          field(t("entrant.nameContest"), nameField).node,
          html("button", {}, t("common.rename")),
        ),
        actions(button(t("entrant.removeThisPlayer"), remove)),
        rows.length > 0 &&
          table(
            [t("entrant.round"), t("common.result"), t("entrant.guesses"), t("common.code")],
            rows,
          ),
        items.some((game) => game.guesses === null) && quiet(t("entrant.guessesCodesShow")),
      );
  });
}

/**
 * For a student whose browser forgot them, and who has joined again. They usually did so under the
 * same name, and that entry is then one tap away.
 * @param {Entrant} own @param {Entrant[]} others @param {(to: string) => unknown} handOver
 */
function handingOver(own, others, handOver) {
  const likely = others.filter(
    (row) => isSameName(row.name, own.name) && row.started <= own.started,
  );
  const nameOf = tellApart([own, ...others]);
  const byName = [...others].sort((one, other) => one.name.localeCompare(other.name));
  const options = byName.map((row) =>
    html(
      "option",
      { value: row.player_id, "data-key": row.player_id, translate: "no" },
      nameOf(row),
    ),
  );
  const about = t("entrant.ifTheirBrowser", { rounds: roundsOf(own.started) });
  const anybody = form(
    (chosen) => handOver(inputOf(chosen, "to").value),
    { class: "one-line" },
    html(
      "label",
      {},
      t("entrant.theirNewEntry"),
      html("select", { name: "to", required: true }, html("option"), ...options),
    ),
    html("button", {}, t("entrant.handOver")),
  );
  const offers = likely.map((row) =>
    button(t("entrant.handOverTo", { name: tagged(row) }), () => handOver(row.player_id), {
      class: "primary",
    }),
  );
  const folded = likely.length > 0 ? t("entrant.chooseAnotherEntry") : t("entrant.handOverAnother");
  return (
    others.length > 0 &&
    stack(
      likely.length > 0 && stack(quiet(about), actions(...offers)),
      html(
        "details",
        {},
        html("summary", {}, folded),
        stack(!likely.length && quiet(about), anybody),
      ),
    )
  );
}
