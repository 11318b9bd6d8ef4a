// Links and results to pass on.

import { siteUrl } from "../lib/api.js";
import { button, html, statusLine } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { openDialog } from "./dialog.js";

/** @param {string} view @param {string} id */
export const linkTo = (view, id) => siteUrl(`#${view}=${id}`);

/** @param {string} label @param {string} text */
export function copyBox(label, text) {
  const box = html(
    "textarea",
    { "aria-label": label, readonly: true, rows: text.split("\n").length + 2 },
    text,
  );
  const status = statusLine({ id: "share-status" });

  async function copy() {
    box.select();
    const isDone = (await copied(text)) || document.execCommand("copy");
    status.say(isDone ? "Copied." : "Copy the selected text.");
  }

  return { nodes: [box, status.node], copy: button("Copy", copy, { class: "primary" }) };
}

/** @param {string} title @param {string} about @param {string} text */
export function offer(title, about, text, { openable = false } = {}) {
  const { nodes, copy } = copyBox(title, text);
  openDialog(
    title,
    [html("p", {}, about), ...nodes],
    [copy, openable && html("a", { href: text }, "Open it")],
  );
  copy.focus();
}

/** @param {Challenge} challenge */
export function offerChallenge({ id, rounds, same_codes }, { openable = false } = {}) {
  const what = rounds === 1 && same_codes ? "the same code, once" : count(rounds, "round");
  offer("Invite players", `Everyone who opens this link plays ${what}.`, linkTo("challenge", id), {
    openable,
  });
}

/** @param {Game} game */
export function offerToWatch({ watch_id }) {
  const about = "Anyone with this link sees your game live, and cannot play it.";
  offer("Let others watch", about, linkTo("watch", watch_id));
}

/** @param {Game} game @param {(text: string) => void} say */
export async function copyResult({ share, challenge }, say) {
  const text = challenge ? `${share}\n${linkTo("challenge", challenge)}` : String(share);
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
