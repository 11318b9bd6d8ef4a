// What a contest's host can do.

import { offerSignIn } from "../dialogs/account.js";
import { confirmed } from "../dialogs/dialog.js";
import { nullIf } from "../lib/api.js";
import { localTime } from "../lib/daily.js";
import { actions, button, form, html, inputOf, panel, quiet } from "../lib/dom.js";
import { isEdited } from "../lib/patch.js";
import { checkbox, field } from "./fields.js";

const NOTE = "host-status";
const LONG_AGO = "2000-01-01T00:00:00Z"; // Stored as now, whatever this device's clock says.

/** @param {import("../app.js").Visit} visit @param {Challenge} challenge */
export function hostPanel(visit, challenge) {
  const [{ app }, path] = [visit, `challenges/${challenge.id}`];
  const change = (/** @type {object} */ body) => app.player.call("PATCH", path, { body });

  /** Sends only what was edited, so that it undoes no change made elsewhere. @param {HTMLFormElement} form */
  function save(form) {
    const [name, closing, joinable] = ["title", "closing", "joinable"].map((fieldName) => {
      const input = inputOf(form, fieldName);
      return input && isEdited(input) ? input : null;
    });
    const time = closing && new Date(closing.value);
    if (time && time <= new Date())
      return visit.say(NOTE, "That time has passed. To close it, use Close now.", true);
    return visit.act(NOTE, async () => {
      await change({ name: name?.value, joinable: joinable?.checked, closes_at: time });
      await visit.refresh();
      form.reset();
      visit.say(NOTE, "Saved.");
    });
  }

  async function close() {
    const about = "No more guesses will count, and it cannot be opened again.";
    if (await confirmed("Close this challenge?", about, "Close it"))
      await visit.act(NOTE, () => change({ closes_at: LONG_AGO }));
  }

  async function remove() {
    const about = "Its link and its standings go for good. The players keep their games.";
    if (!(await confirmed("Delete this challenge?", about, "Delete it"))) return;
    await visit.act(NOTE, async () => {
      await app.player.call("DELETE", path).catch(nullIf("challenge-not-found"));
      await app.go("games");
    });
  }

  const { name, closes_at, closed, joinable } = challenge;
  const closing = { type: "datetime-local", name: "closing", required: !!closes_at };
  const keepLink = () => visit.act(NOTE, () => offerSignIn(app, challenge.id));
  return panel(
    "You are the host",
    { id: "host" },
    form(
      save,
      { class: "stack" },
      field("Name", { name: "title", value: name, maxlength: 40, required: !!name }).node,
      !closed &&
        field("Closes at", { ...closing, value: closes_at && localTime(new Date(closes_at)) }).node,
      !closed && checkbox("New players may join", joinable, "joinable").node,
      visit.note(NOTE),
      actions(
        html("button", { class: "primary" }, "Save"),
        !closed && button("Close now", close),
        button("Delete", remove),
      ),
    ),
    quiet("Only this browser knows that you are the host, and browsers can forget."),
    actions(button("Get a link to keep", keepLink)),
  );
}
