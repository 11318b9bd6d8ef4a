// The API's problems in a player's words. Its own messages are written for programmers.

import { t } from "./language.js";

/** @returns {Record<string, string>} By a problem's `error`. */
const byError = () => ({
  "other-player": t("common.anotherTabChanged"),
  "not-allowed-in-challenge": t("refusals.challengeDoesNot"),
  "not-your-challenge": t("refusals.onlyHostCan"),
  "not-found": t("refusals.playerNotHere"),
  "game-over": t("refusals.gameEnded"),
  "no-connection": t("refusals.connectionServerLost"),
  unavailable: t("refusals.serverBusyTry"),
  "rate-limited": t("refusals.tooMuchOnce"),
  "game-not-found": t("refusals.gameDeleted"),
  "challenge-not-found": t("refusals.challengeDeleted"),
  "duel-not-found": t("refusals.duelWithdrawn"),
  "group-not-found": t("refusals.groupDeleted"),
  "not-your-group": t("refusals.onlyGroupOwner"),
  "group-not-joinable": t("common.ownerLetsNo"),
  "group-full": t("refusals.groupFull"),
  "too-many-groups": t("refusals.youManyGroups"),
  "not-your-game": t("refusals.belongsAnotherPlayer"),
  "invalid-token": t("refusals.deviceSignedOut"),
  "challenge-closed": t("refusals.challengeClosed"),
  "challenge-not-joinable": t("refusals.hostLetsNo"),
  "challenge-not-started": t("refusals.hostNotStarted"),
  "removed-from-challenge": t("refusals.hostRemovedYou"),
  "duel-full": t("refusals.somebodyElseAccepted"),
  "board-too-large": t("refusals.boardTooMany"),
  "too-many-tokens": t("refusals.thereTooMany"),
});
/** @returns {Record<string, string>} By the `reason` of a refused guess, or the field that was refused. */
const byCause = () => ({
  repeated_color: t("refusals.nothingMayRepeat"),
  "#/allow_repeats": t("refusals.withoutRepeatsNumber"),
  "#/colors": t("refusals.giveUpDifferent"),
  "#/color_names": t("refusals.giveUpDifferentNames"),
  "#/code": t("refusals.yourCodeDoes"),
  "#/name": t("refusals.nameNeedsCharacters"),
  "#/closes_at": t("refusals.chooseClosingTime"),
  "#/seed": t("refusals.linkDamaged"),
});

/** @param {import("./api.js").ApiError} failure */
export const refusal = ({ error, reason, pointer, message }) =>
  error === "worded"
    ? message
    : (byError()[error] ?? byCause()[reason ?? pointer ?? ""] ?? t("refusals.serverCouldNot"));

/** For when the server says that the player cannot start a round, or cannot guess. @param {Challenge | null} challenge */
export function whyShutOut(challenge) {
  if (!challenge) return byError()["challenge-not-found"];
  if (challenge.entry === "removed") return byError()["removed-from-challenge"];
  return byError()[challenge.closed ? "challenge-closed" : "challenge-not-joinable"];
}
