// The API's problems in a player's words. Its own messages are written for programmers.

/** @type {Record<string, string>} By a problem's `error`. */
const BY_ERROR = {
  "no-connection": "The connection to the server was lost.",
  unavailable: "The server is busy. Try again in a moment.",
  "rate-limited": "That was too much at once. Try again in a moment.",
  "game-not-found": "This game has been deleted.",
  "challenge-not-found": "This challenge has been deleted.",
  "duel-not-found": "This duel has been withdrawn.",
  "group-not-found": "This group has been deleted.",
  "not-your-group": "Only the group's owner can do that.",
  "group-not-joinable": "The owner lets no new members join.",
  "group-full": "This group is full.",
  "too-many-groups": "You are in as many groups as a player can be. Leave one first.",
  "not-your-game": "This belongs to another player.",
  "invalid-token": "This device is signed out.",
  "challenge-closed": "This challenge has closed.",
  "challenge-not-joinable": "The host lets no new players join.",
  "challenge-not-started": "The host has not started it yet.",
  "removed-from-challenge": "The host has removed you from this challenge.",
  "duel-full": "Somebody else has accepted this duel.",
  "board-too-large": "This board has too many codes for the computer. Use fewer pegs or colors.",
  "too-many-tokens":
    "There are too many devices and links. Under Account, sign out the others first.",
};
/** @type {Record<string, string>} By the `reason` of a refused guess, or the field that was refused. */
const BY_CAUSE = {
  repeated_color: "Nothing may repeat in this game. Change a marked peg.",
  "#/allow_repeats":
    "Without repeats, the number of colors must be at least the number of pegs. Add colors, or let them repeat.",
  "#/colors":
    "Give up to 26 different letters, digits or symbols. Flags, skin tones and joined emoji cannot be colors.",
  "#/color_names": "Give up to 26 different names, each of 2 to 20 characters.",
  "#/code": "Your code does not fit these rules. Change a marked peg.",
  "#/name": "A name needs 1 to 40 characters that can be seen, and no control characters.",
  "#/closes_at": "Choose a closing time that is still to come.",
  "#/seed": "This link is damaged.",
};

/** @param {import("./api.js").ApiError} failure */
export const refusal = ({ error, reason, pointer, message }) =>
  BY_ERROR[error] ?? BY_CAUSE[reason ?? pointer ?? ""] ?? message;

/** For when the server says that the player cannot start a round, or cannot guess. @param {Challenge | null} challenge */
export function whyShutOut(challenge) {
  if (!challenge) return BY_ERROR["challenge-not-found"];
  if (challenge.entry === "removed") return BY_ERROR["removed-from-challenge"];
  return BY_ERROR[challenge.closed ? "challenge-closed" : "challenge-not-joinable"];
}
