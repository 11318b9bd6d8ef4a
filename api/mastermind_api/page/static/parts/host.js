// What a contest's host can do.

import { offerSignIn } from "../dialogs/account.js";
import { confirmed } from "../dialogs/dialog.js";
import { offer } from "../dialogs/share.js";
import { nullIf, siteUrl } from "../lib/api.js";
import { localTime } from "../lib/daily.js";
import { actions, button, form, html, inputOf, panel, quiet, table } from "../lib/dom.js";
import { isEdited } from "../lib/patch.js";
import { serverNow } from "../lib/server-time.js";
import { checkbox, field } from "./fields.js";

const NOTE = "host-status";

/** @param {import("../app.js").Visit} visit @param {Challenge} challenge @param {List<RemovedPlayer>} removed */
export function hostPanel(visit, challenge, removed) {
  const [{ app }, path] = [visit, `challenges/${challenge.id}`];
  const change = (/** @type {object} */ body) => app.player.call("PATCH", path, { body });

  /** Sends only what was edited, so that it undoes no change made elsewhere. @param {HTMLFormElement} form */
  function save(form) {
    const [name, closing, joinable, hidden] = ["title", "closing", "joinable", "hide"].map(
      (fieldName) => {
        const input = inputOf(form, fieldName);
        return input && isEdited(input) ? input : null;
      },
    );
    const time = closing?.value ? new Date(closing.value) : null;
    if (time && time.getTime() <= serverNow())
      return visit.say(NOTE, "That time has passed. To close it, use Close now.", true);
    return visit.act(NOTE, async () => {
      const clearsTime = closing && !time;
      // The request that clears the time would also reopen it, and without the warning.
      if (clearsTime && (await app.player.call("GET", path)).closed)
        return visit.say(NOTE, "It has closed meanwhile. To go on, use Reopen.", true);
      await change({
        name: name?.value,
        joinable: joinable?.checked,
        hide_standings: hidden?.checked,
        ...(clearsTime ? { closed: false } : { closes_at: time }),
      });
      await visit.refresh();
      form.reset();
      visit.say(NOTE, "Saved.");
    });
  }

  async function close() {
    const about = "No more guesses will count, and everybody can see the standings.";
    if (await confirmed("Close this challenge?", about, "Close it"))
      await visit.act(NOTE, () => change({ closed: true }));
  }

  async function reopen() {
    const about =
      "Open rounds go on, with no closing time. Those given up meanwhile count as played.";
    const codes = challenge.same_codes
      ? " Players may have seen the codes and passed them on. You could see them too, so you leave the rankings."
      : "";
    if (!(await confirmed("Reopen this challenge?", about + codes, "Reopen it"))) return;
    await visit.act(NOTE, async () => {
      // If it was reopened elsewhere meanwhile, this would clear its new closing time.
      if ((await app.player.call("GET", path)).closed) await change({ closed: false });
    });
  }

  /** @param {RemovedPlayer} player */
  function removedRow({ player_id, name }) {
    const restore = () =>
      visit.act(NOTE, () => app.player.call("PUT", `${path}/players/${player_id}`));
    return [
      html("bdi", {}, name),
      button("Let back in", restore, { "aria-label": `Let ${name} back in` }),
    ];
  }

  async function remove() {
    const about = "Its link and its standings go for good. The players keep their games.";
    if (!(await confirmed("Delete this challenge?", about, "Delete it"))) return;
    await visit.act(NOTE, async () => {
      await app.player.call("DELETE", path).catch(nullIf("challenge-not-found"));
      await app.go("games");
    });
  }

  function offerReport() {
    const about =
      "This command ranks the players with their luck taken out. Run it in the project's folder. " +
      "It holds your token, so show it to nobody.";
    const report = `mastermind report ${challenge.id} --server ${siteUrl("")} --csv report.csv`;
    offer("Fair ranking", about, `MASTERMIND_TOKEN=${app.player.token} .venv/bin/${report}`);
  }

  const { name, closes_at, closed, joinable, hide_standings } = challenge;
  const closing = { type: "datetime-local", name: "closing" };
  const keepLink = () => visit.act(NOTE, () => offerSignIn(app, challenge.id));
  return panel(
    "You are the host",
    { id: "host" },
    form(
      save,
      { class: "stack" },
      field("Name", { name: "title", value: name, maxlength: 40, required: !!name }).node,
      !closed &&
        field("Closes at (empty for no closing time)", {
          ...closing,
          value: closes_at && localTime(new Date(closes_at)),
        }).node,
      !closed && checkbox("New players may join", joinable, "joinable").node,
      !closed && checkbox("Hide the standings until it closes", hide_standings, "hide").node,
      visit.note(NOTE),
      actions(
        html("button", { class: "primary" }, "Save"),
        closed ? button("Reopen", reopen) : button("Close now", close),
        button("Delete", remove),
      ),
    ),
    removed.items.length > 0 &&
      table(
        ["Removed", "Undo"],
        removed.items.map(removedRow),
        removed.items.map((one) => one.player_id),
      ),
    removed.more(),
    quiet("Only this browser knows that you are the host, and browsers can forget."),
    actions(button("Get a link to keep", keepLink), button("Fair ranking", offerReport)),
  );
}
