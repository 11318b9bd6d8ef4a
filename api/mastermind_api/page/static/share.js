// Links and results to pass on.

import { apiUrl } from "./api.js";
import { byId, say } from "./dom.js";

export const linkTo = (kind, id) => `${apiUrl("")}#${kind}=${id}`;

export function offerLink(title, about, link, { openable = false } = {}) {
  byId("share-open").href = link;
  offer(title, about, link, openable);
}

export function offerChallenge(id, options) {
  const about = "Everyone who opens this link plays the same code, once.";
  offerLink("Challenge a friend", about, linkTo("challenge", id), options);
}

export async function copyResult({ share, challenge }) {
  const text = challenge ? `${share}\n${linkTo("challenge", challenge)}` : share;
  if (await copied(text)) say("Your result is copied. It shows no letters.");
  else offer("Your result", "It shows your scores, and no letters.", text, false);
}

function offer(title, about, text, openable) {
  byId("share-title").textContent = title;
  byId("share-about").textContent = about;
  byId("share-text").value = text;
  byId("share-text").rows = text.split("\n").length + 2;
  byId("share-status").textContent = "";
  byId("share-open").hidden = !openable;
  byId("share").showModal();
}

async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false; // Browsers offer the clipboard only on HTTPS and localhost.
  }
}

byId("share-copy").addEventListener("click", async () => {
  byId("share-text").select();
  const done = (await copied(byId("share-text").value)) || document.execCommand("copy");
  byId("share-status").textContent = done ? "Copied." : "Copy the selected text.";
});
