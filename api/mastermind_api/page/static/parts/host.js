// What a contest's host can do.

import { confirmed, openDialog } from "../dialogs/dialog.js";
import { nullIf } from "../lib/api.js";
import { localTime } from "../lib/daily.js";
import { actions, button, fill, form, html, panel, quiet, statusLine, table } from "../lib/dom.js";
import { progress } from "../lib/words.js";
import { checkbox, field } from "./fields.js";

const LONG_AGO = "2000-01-01T00:00:00Z"; // Stored as now, whatever this device's clock says.

/** @param {import("../app.js").App} app @param {Challenge} challenge */
export function hostPanel(app, challenge) {
  const [path, status] = [`challenges/${challenge.id}`, statusLine()];
  const closesAt = challenge.closes_at ? localTime(new Date(challenge.closes_at)) : "";
  const name = field("Name", { value: challenge.name, maxlength: 40, required: !!challenge.name });
  const closing = field("Closes at", {
    type: "datetime-local",
    value: closesAt,
    required: !!closesAt,
  });
  const joinable = checkbox("New players may join", challenge.joinable);

  /** @param {object} body */
  const change = (body) =>
    app.attempt(async () => {
      await app.player.call("PATCH", path, { body });
      await app.show();
    }, status.warn);

  async function save() {
    const time = closing.input.value === closesAt ? null : new Date(closing.input.value);
    if (time && time <= new Date())
      return status.warn("That time has passed. To close it, use Close now.");
    await change({ name: name.input.value, joinable: joinable.input.checked, closes_at: time });
  }

  async function close() {
    const about = "No more guesses will count, and it cannot be opened again.";
    if (await confirmed("Close this challenge?", about, "Close it"))
      await change({ closes_at: LONG_AGO });
  }

  async function remove() {
    const about = "Its link and its standings go for good. The players keep their games.";
    if (!(await confirmed("Delete this challenge?", about, "Delete it"))) return;
    await app.attempt(async () => {
      await app.player.call("DELETE", path).catch(nullIf("challenge-not-found"));
      await app.go("games");
    }, status.warn);
  }

  const isOpen = !challenge.closed;
  const controls = actions(
    html("button", { class: "primary" }, "Save"),
    isOpen && button("Close now", close),
    button("Delete", remove),
  );
  const fields = [name.node, isOpen && closing.node, isOpen && joinable.node];
  return panel(
    "You are the host",
    {},
    form(save, { class: "stack" }, ...fields, status.node, controls),
  );
}

/** A player's games, and a way to remove them. @param {import("../app.js").App} app @param {Challenge} challenge @param {Entrant} entrant */
export async function showEntrant(app, challenge, entrant) {
  const [path, status] = [`challenges/${challenge.id}`, statusLine()];
  const games = html("div", { class: "stack" }, "Loading…");

  async function remove() {
    const about = "They leave the standings for good, and can play no more here.";
    if (!(await confirmed(`Remove ${entrant.name}?`, about, "Remove"))) return;
    await app.attempt(async () => {
      await app.player.call("DELETE", `${path}/players/${entrant.player_id}`);
      await app.show();
    }, status.warn);
  }

  openDialog(entrant.name, [games, status.node], [button("Remove this player", remove)]);
  await app.attempt(async () => {
    /** @type {HostedGame[]} */
    const played = await app.player.list(`${path}/games?player_id=${entrant.player_id}`);
    const rows = played.map((game) => [
      game.round,
      progress(game),
      html("code", {}, game.guesses?.map(({ guess }) => guess).join(" ")),
      html("code", {}, game.code),
    ]);
    const isHidden = played.some((game) => game.guesses === null);
    const why = "Guesses and codes show once it has closed, since you could play the same codes.";
    fill(games, table(["Round", "Result", "Guesses", "Code"], rows), isHidden && quiet(why));
  }, status.warn);
}
