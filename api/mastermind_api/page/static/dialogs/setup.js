// Starting a game, a duel or a challenge.

import { randomKey } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { clockOf } from "../lib/words.js";
import { checkbox, choice, codeField, codeIn, field, numberField } from "../parts/fields.js";
import { boardChoice, paletteOf, tiles } from "./board-choice.js";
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

const clockChoice = () =>
  choice("Clock", Object.fromEntries(CLOCKS.map((clock) => [labelOf(clock), clock])));

/** The same fields keep their key, so that trying again makes nothing twice. @param {App} app @param {string} path */
function maker(app, path) {
  let [asked, key] = ["", ""];
  return (/** @type {object} */ body) => {
    if (asked !== JSON.stringify(body)) [asked, key] = [JSON.stringify(body), randomKey()];
    return app.player.call("POST", path, { body, key });
  };
}

/** @param {HTMLFormElement} form @param {ReturnType<typeof boardChoice>} board */
function rulesAndCode(form, board) {
  const rules = board.rules();
  return { ...rules, code: codeIn(form, paletteOf(rules)) };
}

/** @param {App} app */
export function newGame(app) {
  const [board, clock, make] = [boardChoice(app.store), clockChoice(), maker(app, "games")];
  openForm(app, "New game", [board.node, clock.node], "Start", async () =>
    app.go("", (await make({ ...board.rules(), ...clock.chosen() })).id),
  );
}

/** @param {App} app */
export function newDuel(app) {
  const [board, clock, make] = [boardChoice(app.store), clockChoice(), maker(app, "duels")];
  const opponent = tiles("Opponent", [
    { name: "The computer", about: "Starts at once" },
    { name: "A friend", about: "You send a link" },
  ]);
  const [level, [computer]] = [choice("Level", LEVELS), opponent.radios];
  level.input.value = "Medium";
  let isClockChosen = false;
  clock.input.addEventListener("change", () => {
    isClockChosen = true;
  });

  /** @param {HTMLFormElement} form */
  async function submit(form) {
    const against = computer.checked && { computer: level.chosen() };
    const duel = await make({ ...rulesAndCode(form, board), ...clock.chosen(), ...against });
    await app.go(`duel=${duel.id}`);
  }

  const code = codeField("Your code, for your opponent to break");
  const fields = [opponent.node, level.node, board.node, clock.node, code];
  const start = openForm(app, "Duel", fields, "Start", submit);
  opponent.node.addEventListener("change", () => {
    level.node.hidden = !computer.checked;
    start.textContent = computer.checked ? "Start" : "Make a link";
    // With no clock, a friend who walked away would leave the duel open for ever.
    if (!isClockChosen) clock.input.value = labelOf(computer.checked ? {} : A_DAY_A_GUESS);
  });
}

/** @param {App} app */
export function newChallenge(app) {
  const [board, clock, make] = [boardChoice(app.store), clockChoice(), maker(app, "challenges")];
  const code = codeField("Your code, or none to compete too");
  const [name, rounds] = [field("Name", { maxlength: 40 }), numberField("Rounds", 1000, 1)];
  const closing = field("Closes at", { type: "datetime-local" });
  const ownCodes = checkbox("Everybody gets their own codes, so none can be passed on");
  const hidden = checkbox("Hide the standings until it closes");
  const fields = html(
    "div",
    { class: "stack" },
    name.node,
    rounds.node,
    closing.node,
    ownCodes.node,
    hidden.node,
  );
  const contest = html("details", {}, html("summary", {}, "Make it a contest"), fields);
  contest.addEventListener("input", () => {
    code.hidden = rounds.input.valueAsNumber > 1 || ownCodes.input.checked;
    const isPast = new Date(closing.input.value) <= new Date();
    closing.input.setCustomValidity(isPast ? "Choose a time that is still to come." : "");
  });

  /** @param {HTMLFormElement} form */
  async function submit(form) {
    const challenge = await make({
      ...rulesAndCode(form, board),
      ...(code.hidden && { code: null }),
      ...clock.chosen(),
      name: name.input.value,
      rounds: rounds.input.valueAsNumber,
      closes_at: closing.input.value && new Date(closing.input.value),
      hide_standings: hidden.input.checked,
      same_codes: !ownCodes.input.checked,
    });
    await app.go(`contest=${challenge.id}`);
    offerChallenge(challenge, { openable: true });
  }

  openForm(
    app,
    "Challenge friends, or a class",
    [board.node, clock.node, code, contest],
    "Make a link",
    submit,
  );
}
