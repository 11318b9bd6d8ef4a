// Starting a game, a duel or a challenge.

import { randomKey } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { checkbox, codeField, field, numberField } from "../parts/fields.js";
import { boardChoice } from "./board-choice.js";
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

/** @param {App} app */
export function newGame(app) {
  const [board, make] = [boardChoice(), maker(app, "games")];
  openForm(app, "New game", board.nodes, "Start", async () =>
    app.go("", (await make(board.rules())).id),
  );
}

/** @param {App} app */
export function newDuel(app) {
  const [board, make] = [boardChoice(), maker(app, "duels")];
  const code = codeField("Your code, for your opponent to break");
  openForm(
    app,
    "Invite someone to a duel",
    [...board.nodes, code.node],
    "Make a link",
    async () => {
      await app.go(`duel=${(await make({ ...board.rules(), code: code.input.value })).id}`);
    },
  );
}

/** @param {App} app */
export function newChallenge(app) {
  const [board, make] = [boardChoice(), maker(app, "challenges")];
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
    code.node.hidden = rounds.input.valueAsNumber > 1 || ownCodes.input.checked;
    const isPast = new Date(closing.input.value) <= new Date();
    closing.input.setCustomValidity(isPast ? "Choose a time that is still to come." : "");
  });

  async function submit() {
    const challenge = await make({
      ...board.rules(),
      code: code.node.hidden ? null : code.input.value,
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
    [...board.nodes, code.node, contest],
    "Make a link",
    submit,
  );
}
