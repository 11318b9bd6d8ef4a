// For a host: one player's games, and a way to remove them.

import { actions, button, quiet, stack, table } from "../lib/dom.js";
import { progress, spelt } from "../lib/words.js";
import { confirmed, openScreen } from "./dialog.js";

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
      progress(game),
      game.guesses?.map(({ guess }) => spelt(guess ?? "", rules, between)).join(", "),
      spelt(game.code ?? "", rules, between),
    ]);

    async function remove() {
      const about = "They leave the standings, and cannot play here unless you let them back in.";
      if (!(await confirmed(`Remove ${name}?`, about, "Remove"))) return;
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
