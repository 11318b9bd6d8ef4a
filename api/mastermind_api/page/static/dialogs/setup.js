// Starting a game, a duel or a challenge.

import { randomKey } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { checkbox, codeField, codeIn, field, numberField } from "../parts/fields.js";
import { boardChoice, paletteOf } from "./board-choice.js";
import { openForm } from "./dialog.js";
import { offerChallenge } from "./share.js";

/** @typedef {import("../app.js").App} App */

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
  const [board, make] = [boardChoice(app.store), maker(app, "games")];
  openForm(app, "New game", [board.node], "Start", async () =>
    app.go("", (await make(board.rules())).id),
  );
}

/** @param {App} app */
export function newDuel(app) {
  const [board, make] = [boardChoice(app.store), maker(app, "duels")];
  const fields = [board.node, codeField("Your code, for your opponent to break")];
  openForm(app, "Invite someone to a duel", fields, "Make a link", async (form) =>
    app.go(`duel=${(await make(rulesAndCode(form, board))).id}`),
  );
}

/** @param {App} app */
export function newChallenge(app) {
  const [board, make] = [boardChoice(app.store), maker(app, "challenges")];
  const code = codeField("Your code, or none to compete too");
  const [name, rounds] = [field("Name", { maxlength: 40 }), numberField("Rounds", 1000, 1)];
  const closing = field("Closes at", { type: "datetime-local" });
  const ownCodes = checkbox("Everybody gets their own codes, so none can be passed on");
  const fields = html(
    "div",
    { class: "stack" },
    name.node,
    rounds.node,
    closing.node,
    ownCodes.node,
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
      name: name.input.value,
      rounds: rounds.input.valueAsNumber,
      closes_at: closing.input.value && new Date(closing.input.value),
      same_codes: !ownCodes.input.checked,
    });
    await app.go(`contest=${challenge.id}`);
    offerChallenge(challenge, { openable: true });
  }

  openForm(
    app,
    "Challenge friends, or a class",
    [board.node, code, contest],
    "Make a link",
    submit,
  );
}
