// Starting a game, a duel or a challenge.

import { randomKey } from "../lib/api.js";
import { fill, html, quiet } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { serverNow } from "../lib/server-time.js";
import { clockOf, levels } from "../lib/words.js";
import { CodeChoice } from "../parts/code-choice.js";
import { whatRoundsTell } from "../parts/fair-ranking.js";
import { checkbox, choice, field, numberField } from "../parts/fields.js";
import { boardChoice, tiles } from "./board-choice.js";
import { openForm } from "./dialog.js";
import { offerChallenge } from "./share.js";

/** @typedef {import("../app.js").App} App */

const A_DAY_A_GUESS = { guess_time_limit: 86_400 };
const CLOCKS = [
  {},
  { guess_time_limit: 30 },
  { guess_time_limit: 120 },
  A_DAY_A_GUESS,
  { time_limit: 180 },
  { time_limit: 600 },
];

/**
 * It starts as it was last used for the same purpose.
 * @param {App} app @param {string} purpose
 */
function clockChoice({ store }, purpose) {
  const clocks = Object.fromEntries(
    CLOCKS.map((clock) => [JSON.stringify(clock), clockOf(clock) || t("setup.noClock")]),
  );
  const { input, node } = choice(t("setup.clock"), clocks);
  let isTouched = false;

  /** @param {string} next @param {Partial<Rules>} usual */
  function suit(next, usual = {}) {
    purpose = next;
    const last = store.recall(`last-clock:${purpose}`);
    if (!isTouched) input.value = last in clocks ? last : JSON.stringify(usual);
  }

  function rules() {
    store.remember(`last-clock:${purpose}`, input.value);
    return JSON.parse(input.value);
  }

  input.addEventListener("change", () => {
    isTouched = true;
  });
  suit(purpose);
  return { node, suit, rules };
}

/** The same fields keep their key, so that trying again makes nothing twice. @param {App} app @param {string} path */
function maker(app, path) {
  let [asked, key] = ["", ""];
  return (/** @type {object} */ body) => {
    if (asked !== JSON.stringify(body)) [asked, key] = [JSON.stringify(body), randomKey()];
    return app.player.call("POST", path, { body, key });
  };
}

/** A row of pegs that follows the board as it is chosen. @param {string} label @param {ReturnType<typeof boardChoice>} board */
function codeChoice(label, board) {
  const [choice, node] = [new CodeChoice(label), html("div")];
  const draw = () => fill(node, choice.draw(board.preview()));
  board.node.addEventListener("input", draw);
  return { node: draw(), chosen: () => choice.code };
}

/** @param {App} app */
export function newGame(app) {
  const [board, clock, make] = [
    boardChoice(app.store),
    clockChoice(app, "game"),
    maker(app, "games"),
  ];
  openForm(app, t("menu.newGame"), [board.node, clock.node], t("common.start"), async () =>
    app.go("", (await make({ ...board.rules(), ...clock.rules() })).id),
  );
}

/** @param {App} app */
export function newDuel(app) {
  const [board, clock, make] = [
    boardChoice(app.store),
    clockChoice(app, "computer"),
    maker(app, "duels"),
  ];
  const code = codeChoice(t("setup.yourCodeYour"), board);
  const opponent = tiles(t("setup.opponent"), [
    { name: t("setup.theComputer"), about: t("setup.startsAtOnce") },
    { name: t("setup.aFriend"), about: t("setup.youSendLink") },
  ]);
  const [level, [computer]] = [choice(t("setup.level"), levels()), opponent.radios];
  level.input.value = "medium";

  async function submit() {
    const against = computer.checked && { computer: level.input.value };
    const duel = await make({
      ...board.rules(),
      code: code.chosen(),
      ...clock.rules(),
      ...against,
    });
    await app.go(`duel=${duel.id}`);
  }

  const fields = [opponent.node, level.node, board.node, clock.node, code.node];
  const start = openForm(app, t("menu.duel"), fields, t("common.start"), submit);
  opponent.node.addEventListener("change", () => {
    level.node.hidden = !computer.checked;
    start.textContent = computer.checked ? t("common.start") : t("setup.makeALink");
    // With no clock, a friend who walked away would leave the duel open for ever.
    if (computer.checked) clock.suit("computer");
    else clock.suit("friend", A_DAY_A_GUESS);
  });
}

/** @param {App} app */
export function newChallenge(app) {
  const [board, clock, make] = [
    boardChoice(app.store),
    clockChoice(app, "challenge"),
    maker(app, "challenges"),
  ];
  const code = codeChoice(t("setup.yourCodeNone"), board);
  const [name, rounds] = [
    field(t("common.name"), { maxlength: 40, placeholder: t("setup.contest") }),
    numberField(t("setup.rounds"), 1000, 5),
  ];
  const telling = quiet();
  const needsName = app.player.isNameless;
  const ownName = field(t("setup.yourNameThey"), { maxlength: 40, autocomplete: "nickname" });
  const closing = field(t("setup.closesAtOptional"), { type: "datetime-local" });
  const sameCodes = checkbox(t("setup.sameCodesAll"));
  const cost = quiet(t("setup.luckThenEqual"));
  const hidden = checkbox(t("host.hideStandings"));
  const waits = checkbox(t("setup.waitLobbyUntil"), true);
  const fields = html(
    "div",
    { class: "stack" },
    name.node,
    rounds.node,
    telling,
    waits.node,
    closing.node,
    sameCodes.node,
    cost,
    hidden.node,
  );
  const contest = html("details", {}, html("summary", {}, t("setup.makeContest")), fields);
  let isContest = false;
  contest.addEventListener(
    "toggle",
    () => {
      isContest = true;
      update();
      contest.scrollIntoView();
    },
    { once: true },
  );
  contest.addEventListener("input", update);

  function update() {
    primary.textContent =
      isContest && waits.input.checked ? t("setup.openTheLobby") : t("setup.makeALink");
    code.node.hidden = isContest && (rounds.input.valueAsNumber > 1 || !sameCodes.input.checked);
    ownName.node.hidden = isContest;
    telling.textContent = whatRoundsTell(rounds.input.valueAsNumber || 1);
    const isPast = new Date(closing.input.value).getTime() <= serverNow();
    closing.input.setCustomValidity(isPast ? t("setup.chooseTimeStill") : "");
  }

  async function submit() {
    const asAContest = isContest && {
      name: name.input.value.trim() || t("setup.contest"), // Without one, it could pass for a friend's.
      rounds: rounds.input.valueAsNumber,
      closes_at: closing.input.value && new Date(closing.input.value),
      hide_standings: hidden.input.checked,
      waiting: waits.input.checked,
      same_codes: sameCodes.input.checked,
    };
    if (!isContest && ownName.input.value.trim()) await app.player.rename(ownName.input.value);
    const challenge = await make({
      ...board.rules(),
      code: code.node.hidden ? null : code.chosen(),
      ...clock.rules(),
      ...asAContest,
    });
    await app.go(`contest=${challenge.id}`);
    if (!challenge.waiting) offerChallenge(challenge);
  }

  const primary = openForm(
    app,
    t("setup.challengeFriendsClass"),
    [board.node, clock.node, code.node, needsName && ownName.node, contest],
    t("setup.makeALink"),
    submit,
  );
}
