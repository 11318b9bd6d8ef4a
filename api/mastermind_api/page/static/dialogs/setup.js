// Starting a game, a duel or a challenge.

import { randomKey } from "../lib/api.js";
import { fill, html, quiet } from "../lib/dom.js";
import { serverNow } from "../lib/server-time.js";
import { clockOf, HIDE_STANDINGS } from "../lib/words.js";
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
const LEVELS = { Easy: "easy", Medium: "medium", Hard: "hard" };

/** @param {Partial<Rules>} clock */
const labelOf = (clock) => clockOf(clock) || "No clock";

/**
 * It starts as it was last used for the same purpose.
 * @param {App} app @param {string} purpose
 */
function clockChoice({ store }, purpose) {
  const clocks = Object.fromEntries(CLOCKS.map((clock) => [labelOf(clock), clock]));
  const { input, node, chosen } = choice("Clock", clocks);
  let isTouched = false;

  /** @param {string} next @param {Partial<Rules>} usual */
  function suit(next, usual = {}) {
    purpose = next;
    const last = store.recall(`last-clock:${purpose}`);
    if (!isTouched) input.value = last in clocks ? last : labelOf(usual);
  }

  function rules() {
    store.remember(`last-clock:${purpose}`, input.value);
    return chosen();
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
  openForm(app, "New game", [board.node, clock.node], "Start", async () =>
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
  const code = codeChoice("Your code, for your opponent to break", board);
  const opponent = tiles("Opponent", [
    { name: "The computer", about: "Starts at once" },
    { name: "A friend", about: "You send a link" },
  ]);
  const [level, [computer]] = [choice("Level", LEVELS), opponent.radios];
  level.input.value = "Medium";

  async function submit() {
    const against = computer.checked && { computer: level.chosen() };
    const duel = await make({
      ...board.rules(),
      code: code.chosen(),
      ...clock.rules(),
      ...against,
    });
    await app.go(`duel=${duel.id}`);
  }

  const fields = [opponent.node, level.node, board.node, clock.node, code.node];
  const start = openForm(app, "Duel", fields, "Start", submit);
  opponent.node.addEventListener("change", () => {
    level.node.hidden = !computer.checked;
    start.textContent = computer.checked ? "Start" : "Make a link";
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
  const code = codeChoice("Your code, or none to compete too", board);
  const [name, rounds] = [field("Name", { maxlength: 40 }), numberField("Rounds", 1000, 5)];
  const telling = quiet();
  const closing = field("Closes at (optional)", { type: "datetime-local" });
  const sameCodes = checkbox("The same codes for all");
  const cost = quiet(
    "Luck is then equal, but one student can give up, read a code and pass it on.",
  );
  const hidden = checkbox(HIDE_STANDINGS);
  const waits = checkbox("Wait in a lobby until I press Start", true);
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
  const contest = html("details", {}, html("summary", {}, "Make it a contest"), fields);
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
    primary.textContent = isContest && waits.input.checked ? "Open the lobby" : "Make a link";
    code.node.hidden = isContest && (rounds.input.valueAsNumber > 1 || !sameCodes.input.checked);
    telling.textContent = whatRoundsTell(rounds.input.valueAsNumber || 1);
    const isPast = new Date(closing.input.value).getTime() <= serverNow();
    closing.input.setCustomValidity(isPast ? "Choose a time that is still to come." : "");
  }

  async function submit() {
    const asAContest = isContest && {
      name: name.input.value,
      rounds: rounds.input.valueAsNumber,
      closes_at: closing.input.value && new Date(closing.input.value),
      hide_standings: hidden.input.checked,
      waiting: waits.input.checked,
      same_codes: sameCodes.input.checked,
    };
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
    "Challenge friends, or a class",
    [board.node, clock.node, code.node, contest],
    "Make a link",
    submit,
  );
}
