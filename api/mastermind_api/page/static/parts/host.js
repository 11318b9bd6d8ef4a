// What a contest's host can do.

import { offerSignIn } from "../dialogs/account.js";
import { confirmed } from "../dialogs/dialog.js";
import { nullIf } from "../lib/api.js";
import { localTime } from "../lib/daily.js";
import { actions, button, form, html, inputOf, panel, quiet, table } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { nameCell, tagged, tellApart } from "../lib/names.js";
import { isEdited } from "../lib/patch.js";
import { serverNow } from "../lib/server-time.js";
import { clockOf, sentences } from "../lib/words.js";
import { countdown, secondsUntil } from "./countdown.js";
import { field, liveSwitch } from "./fields.js";

const NOTE = "host-status";
const LAST_CALL_SECONDS = 60;

/** @typedef {import("../app.js").Visit} Visit */

/** @param {Visit} visit @param {Challenge} challenge @param {object} body */
const patch = ({ app }, { id }, body) => app.player.call("PATCH", `challenges/${id}`, { body });

/** Once it is pressed it keeps its place, so that a second click lands on nothing else. @param {Visit} visit */
export function startButton(visit) {
  let hasWaited = false;
  return (/** @type {Challenge} */ challenge) => {
    const start = () => visit.act(NOTE, () => patch(visit, challenge, { waiting: false }));
    hasWaited ||= challenge.waiting;
    if (!hasWaited || challenge.closed) return null;
    const attributes = challenge.waiting ? { class: "primary" } : { disabled: true };
    return button(challenge.waiting ? t("common.start") : t("host.started"), start, attributes);
  };
}

/** @param {Challenge} challenge */
const isInLastMinute = ({ closed, closes_at }) =>
  !closed && !!closes_at && secondsUntil(closes_at) <= LAST_CALL_SECONDS;

/** @param {Visit} visit @param {Challenge} challenge */
export function closingButtons(visit, challenge) {
  async function close() {
    const clocks = clockOf(challenge) && t("host.clocksOpenRounds");
    const about = challenge.waiting
      ? t("host.notStartedThere")
      : sentences(t("host.noMoreGuesses"), clocks);
    if (await confirmed(t("host.closeThisChallenge"), about, t("host.closeIt")))
      await visit.act(NOTE, () => patch(visit, challenge, { closed: true }));
  }
  const soon = () => ({ closes_at: new Date(serverNow() + LAST_CALL_SECONDS * 1000) });
  const lastCall = () => visit.act(NOTE, () => patch(visit, challenge, soon()));
  return [
    !challenge.waiting &&
      button(t("host.closeOneMinute"), lastCall, { disabled: isInLastMinute(challenge) }),
    button(t("host.closeNow"), close),
  ];
}

/** The request that clears the time would also reopen it, and without the warning. @param {Visit} visit @param {Challenge} challenge */
async function clearClosingTime(visit, challenge) {
  const { closed } = await visit.app.player.call("GET", `challenges/${challenge.id}`);
  if (closed) visit.say(NOTE, t("host.closedMeanwhileGo"), true);
  else await patch(visit, challenge, { closed: false });
  return !closed;
}

/** The time to the closing, which the host can call off in its last minute. @param {Visit} visit @param {Challenge} challenge */
export function closingNotice(visit, challenge) {
  const clock = countdown(visit, null, challenge);
  const keepOpen = () => visit.act(NOTE, () => clearClosingTime(visit, challenge));
  const canCallOff = challenge.can_manage && isInLastMinute(challenge);
  return (
    clock &&
    html("div", { class: "closing" }, clock, canCallOff && button(t("host.keepItOpen"), keepOpen))
  );
}

/** @param {Visit} visit @param {Standings} standings @param {List<RemovedPlayer>} removed */
export function hostPanel(visit, { challenge, items, next }, removed) {
  const [{ app }, path] = [visit, `challenges/${challenge.id}`];
  const change = (/** @type {object} */ body) => patch(visit, challenge, body);

  /** Sends only what was edited, so that it undoes no change made elsewhere. @param {HTMLFormElement} form */
  function save(form) {
    const [name, closing] = ["title", "closing"].map((fieldName) => {
      const input = inputOf(form, fieldName);
      return input && isEdited(input) ? input : null;
    });
    const time = closing?.value ? new Date(closing.value) : null;
    if (time && time.getTime() <= serverNow())
      return visit.say(NOTE, t("host.timePassedClose"), true);
    return visit.act(NOTE, async () => {
      if (closing && !time && !(await clearClosingTime(visit, challenge))) return;
      await change({ name: name?.value, closes_at: time });
      await visit.refresh();
      form.reset();
      visit.say(NOTE, t("host.saved"));
    });
  }

  /** @param {string} label @param {"joinable" | "hide_standings"} setting */
  const toggle = (label, setting) =>
    liveSwitch(label, challenge[setting], (isOn) =>
      visit.act(NOTE, () => change({ [setting]: isOn })),
    );

  async function reopen() {
    const about = t("host.openRoundsGo");
    const codes = challenge.same_codes ? t("host.playersMaySeen") : "";
    if (
      !(await confirmed(t("host.reopenThisChallenge"), sentences(about, codes), t("host.reopenIt")))
    )
      return;
    await visit.act(NOTE, async () => {
      // If it was reopened elsewhere meanwhile, this would clear its new closing time.
      if ((await app.player.call("GET", path)).closed) await change({ closed: false });
    });
  }

  const nameOf = next ? tagged : tellApart([...removed.items, ...items]);

  /** @param {RemovedPlayer} player */
  function removedRow(player) {
    const [{ player_id }, name] = [player, nameOf(player)];
    const restore = () =>
      visit.act(NOTE, () => app.player.call("PUT", `${path}/players/${player_id}`));
    return [
      nameCell(name),
      button(t("host.letBackIn"), restore, { "aria-label": t("host.letBackInToo", { name }) }),
    ];
  }

  async function remove() {
    const about = t("host.linkStandingsGo");
    if (!(await confirmed(t("host.deleteThisChallenge"), about, t("common.deleteIt")))) return;
    await visit.act(NOTE, async () => {
      await app.player.call("DELETE", path).catch(nullIf("challenge-not-found"));
      await app.go("games");
    });
  }

  const { name, closes_at, closed } = challenge;
  const closing = { type: "datetime-local", name: "closing" };
  const keepLink = () => visit.act(NOTE, () => offerSignIn(app, `contest=${challenge.id}`));
  return panel(
    t("host.youHost"),
    { id: "host" },
    actions(...(closed ? [button(t("host.reopen"), reopen)] : closingButtons(visit, challenge))),
    !closed && toggle(t("host.newPlayersMay"), "joinable"),
    !closed && toggle(t("host.hideStandings"), "hide_standings"),
    form(
      save,
      { class: "stack", oninput: () => visit.say(NOTE, "") },
      field(t("common.name"), { name: "title", value: name, maxlength: 40, required: !!name }).node,
      !closed &&
        field(t("host.closesEmptyNo"), {
          ...closing,
          value: closes_at && localTime(new Date(closes_at)),
        }).node,
      visit.note(NOTE),
      actions(html("button", {}, t("common.save")), button(t("common.delete"), remove)),
    ),
    removed.items.length > 0 &&
      table(
        [t("host.removed"), t("host.undo")],
        removed.items.map(removedRow),
        removed.items.map((one) => one.player_id),
      ),
    removed.more(),
    quiet(t("host.onlyBrowserKnows")),
    actions(button(t("common.getLinkKeep"), keepLink)),
  );
}
