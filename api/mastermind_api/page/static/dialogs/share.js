// Links and results to pass on.

import { siteUrl } from "../lib/api.js";
import { button, fill, html, quiet, statusLine } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { isLocal, ONLY_HERE } from "../parts/door.js";
import { qrCode } from "../parts/qr.js";
import { openDialog } from "./dialog.js";

/** @param {string} view @param {string} id */
export const linkTo = (view, id) => siteUrl(`#${view}=${id}`);

/** @param {string} label @param {string} text @param {(text: string) => void} say */
export function copyBox(label, text, say) {
  const rows = text.split("\n").length + 1;

  async function copy() {
    [...document.querySelectorAll("textarea")].findLast((box) => box.value === text)?.select();
    const isDone = (await copied(text)) || document.execCommand("copy");
    say(isDone ? "Copied." : "Copy the selected text.");
  }

  return {
    box: html("textarea", { "aria-label": label, readonly: true, rows }, text),
    copy: button("Copy", copy, { class: "primary" }),
  };
}

/** @param {string} title @param {string} about @param {string} text */
export function offer(title, about, text, { scannable = false } = {}) {
  const status = statusLine({ id: "share-status" });
  const { box, copy } = copyBox(title, text, status.say);
  const picture = scannable && html("div", { class: "qr-place" });
  if (picture) qrCode(text).then((draw) => fill(picture, draw()));
  openDialog(
    title,
    [html("p", {}, about), picture, box, scannable && isLocal() && quiet(ONLY_HERE), status.node],
    [copy],
  );
  copy.focus();
}

/** @param {Challenge} challenge */
export function offerChallenge({ id, rounds, same_codes }) {
  const what = rounds === 1 && same_codes ? "the same code, once" : count(rounds, "round");
  offer("Invite players", `Everyone who opens this link plays ${what}.`, linkTo("challenge", id), {
    scannable: true,
  });
}

/** @param {Game} game */
export function offerToWatch({ watch_id }) {
  const about = "Anyone with this link sees your game live, and cannot play it.";
  offer("Let others watch", about, linkTo("watch", watch_id));
}

/** @param {Game} game @param {(text: string) => void} say @param {string} table A group's. */
export async function copyResult({ share, challenge }, say, table = "") {
  const parts = [share, table && `\n${table}\n`, challenge && linkTo("challenge", challenge)];
  const text = parts.filter(Boolean).join("\n");
  if (await copied(text)) say("Your result is copied. It shows no letters.");
  else offer("Your result", "It shows your scores, and no letters.", text);
}

/** @param {string} text */
async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false; // Browsers offer the clipboard only on HTTPS and localhost.
  }
}
