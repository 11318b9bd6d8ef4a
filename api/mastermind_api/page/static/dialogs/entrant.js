// For a host: one player's games with their reviews, and a way to remove them.

import { actions, button, quiet, stack, table } from "../lib/dom.js";
import { sameRules } from "../lib/rules.js";
import { clockOf, progress, spelt } from "../lib/words.js";
import { reviewOf } from "../parts/review.js";
import { confirmed, openDialog, openScreen } from "./dialog.js";

const NOTE = "entrant-status";
const WHY_HIDDEN =
  "Guesses and codes show once it has closed, since you could play the same codes.";

/** @param {import("../app.js").App} app @param {string} challengeId @param {Ranked} entrant */
export function showEntrant(app, challengeId, { name, player_id }) {
  const path = `challenges/${challengeId}`;

  openScreen(app, name, (screen) => async () => {
    /** @type {[Challenge, Page<HostedGame>]} */
    const [rules, { items }] = await Promise.all([
      app.player.call("GET", path),
      app.player.list(`${path}/games?player_id=${player_id}`),
    ]);
    const between = rules.color_names ? " " : "";
    const rows = items.map((game) => [
      game.round,
      stack(
        progress(game),
        !!game.code &&
          game.attempts > 0 &&
          button("Review", () => review(game), { "aria-label": `Review round ${game.round}` }),
      ),
      game.guesses?.map(({ guess }) => spelt(guess ?? "", rules, between)).join(", "),
      spelt(game.code ?? "", rules, between),
    ]);

    /** @param {HostedGame} game */
    function review({ round, guesses, code }) {
      const noClock = { time_limit: undefined, guess_time_limit: undefined };
      const body = { ...sameRules(rules), ...noClock, history: guesses, code };
      return screen.act(NOTE, async () => {
        const analysis = await app.player.call("POST", "review", { body, isSlow: true });
        openDialog(`Review of round ${round}`, [
          stack(...reviewOf({ ...rules, code, guesses: guesses ?? [] }, analysis)),
        ]);
      });
    }

    async function remove() {
      const about = "They leave the standings, and cannot play here unless you let them back in.";
      const clock = clockOf(rules) && " The clock of an open round runs on.";
      if (!(await confirmed(`Remove ${name}?`, about + clock, "Remove"))) return;
      await screen.act(NOTE, async () => {
        await app.player.call("DELETE", `${path}/players/${player_id}`);
        await app.refresh();
      });
    }

    return () =>
      stack(
        actions(button("Remove this player", remove)),
        screen.note(NOTE),
        table(["Round", "Result", "Guesses", "Code"], rows),
        items.some((game) => game.guesses === null) && quiet(WHY_HIDDEN),
      );
  });
}
