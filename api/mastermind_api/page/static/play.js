// Playing one game: input, guesses, hints and the end.

import { call, callAsPlayer } from "./api.js";
import { describeGuess, describeOutcome, drawBoard, paint, spelt } from "./board.js";
import { byId, count, html, say } from "./dom.js";
import { Draft } from "./draft.js";
import { showLeaderboard } from "./leaderboard.js";
import { showReview } from "./review.js";
import { copyResult, linkTo, offerLink } from "./share.js";

let game = null;
let draft = null;
let pending = Promise.resolve();

export const currentGame = () => game;

export function leaveGame() {
  game = draft = null;
  for (const id of ["controls", "game-actions", "result", "review", "leaderboard"])
    byId(id).hidden = true;
}

export function enterGame(entered) {
  const colors = [...entered.colors].map((letter) => {
    const button = paint(html("button", { class: "peg" }), letter);
    button.addEventListener("click", () => inTurn(() => draft.place(letter)));
    return button;
  });
  byId("palette").replaceChildren(...colors);
  byId("palette").toggleAttribute("data-crowded", colors.length > 6);
  show(entered);
}

function show(latest) {
  const ended = latest.status !== "in_progress";
  const arrived = game === null;
  game = latest;
  draft = ended ? null : new Draft(game);
  drawBoard(game, titleOf(game), draft?.slots);
  byId("controls").hidden = byId("give-up").hidden = ended;
  byId("game-actions").hidden = false;
  byId("hint").hidden = game.challenge !== null;
  byId("result").hidden = !ended;
  if (game.challenge && (arrived || ended)) showLeaderboard(game.challenge);
  if (ended) {
    byId("outcome").textContent = describeOutcome(game);
    byId("outcome").focus();
    showReview(game);
  } else {
    markReadiness();
    draft.slots[0].closest(".row").scrollIntoView({ block: "nearest" });
  }
}

function titleOf({ challenge }) {
  if (!challenge) return "Your game";
  return challenge.startsWith("daily-") ? `Daily ${challenge.slice("daily-".length)}` : "Challenge";
}

function markReadiness() {
  byId("submit").ariaDisabled = String(!draft?.guess);
}

/** Runs actions one after another, so keys typed while a guess is on its way are not lost. */
function inTurn(action) {
  const meantFor = game?.id;
  pending = pending.then(async () => {
    if (!draft || game.id !== meantFor) return;
    try {
      await action();
    } catch (failure) {
      say(failure.message, { error: true });
    }
    markReadiness();
  });
}

/** Sends a change, then shows the game as the server has it, which another tab may have played. */
async function change(route, options) {
  const path = `games/${game.id}`;
  try {
    await callAsPlayer("POST", `${path}/${route}`, options);
  } catch (failure) {
    if (failure.error !== "game-over") throw failure;
  }
  const latest = await call("GET", path);
  if (latest.id !== game?.id) return;
  show(latest);
  const left =
    draft && latest.max_attempts ? ` ${count(latest.attempts_left, "attempt")} left.` : "";
  say(latest.status === "resigned" ? "" : describeGuess(latest.guesses.at(-1)) + left);
}

async function submit() {
  const { guess } = draft;
  if (!guess) return say(`Place ${count(game.code_size, "peg")} first.`);
  try {
    // The key follows from the turn and the guess, so it is the same after a reload too.
    const letters = [...guess].map((peg) => 65 + [...game.colors].indexOf(peg)); // For a header.
    const key = `${game.attempts}-${String.fromCharCode(...letters)}`;
    await change("guesses", { body: { guess }, key });
  } catch (failure) {
    if (!["no-connection", "unavailable"].includes(failure.error)) throw failure;
    const cause = failure.error === "unavailable" ? "The server is busy." : failure.message;
    say(`${cause} Your guess is kept: check it again, and it counts only once.`, { error: true });
  }
}

async function takeHint() {
  const asked = draft;
  say("Thinking…");
  const hint = await callAsPlayer("POST", `games/${game.id}/hints`, { key: `${game.attempts}` });
  if (draft !== asked) return;
  draft.fill(hint.guess);
  const probe = hint.could_win ? "" : " It cannot win, but it tells the most.";
  say(`Try ${spelt(hint.guess)}: ${count(hint.remaining, "code")} left.${probe}`);
  byId("submit").focus({ preventScroll: true });
}

function actionFor({ key, target }) {
  if ([...game.colors].includes(key.toUpperCase())) {
    return () => draft.place(key.toUpperCase());
  }
  if (key === "Backspace" || key === "Delete") return () => draft.erase();
  if (key === "ArrowLeft") return () => draft.step(-1);
  if (key === "ArrowRight") return () => draft.step(1);
  // On another control Enter keeps its meaning, but on a color it checks a full row.
  const isFree = !target.closest("a, button") || (target.closest("#palette") && draft.guess);
  return key === "Enter" && isFree ? submit : null;
}

document.addEventListener("keydown", (event) => {
  if (!draft || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = document.querySelector("dialog[open]") ? null : actionFor(event);
  if (!action) return;
  event.preventDefault();
  byId("submit").focus({ preventScroll: true }); // So that the next Enter checks the guess.
  inTurn(action);
});

byId("submit").addEventListener("click", () => inTurn(submit));
byId("erase").addEventListener("click", () => inTurn(() => draft.erase()));
byId("hint").addEventListener("click", () => inTurn(takeHint));
byId("give-up").addEventListener("click", () => byId("confirm").showModal());
byId("confirm-give-up").addEventListener("click", () => inTurn(() => change("resign")));
byId("copy-result").addEventListener("click", () => copyResult(game));
byId("watch-link").addEventListener("click", () =>
  offerLink(
    "Let others watch",
    "Anyone with this link sees your game live, and cannot play it.",
    linkTo("watch", game.watch_id),
  ),
);
