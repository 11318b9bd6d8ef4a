// Reading server-sent events, and sharing the browser's few connections between its tabs.

import { siteUrl } from "./api.js";

const MOST_STREAMS = 3; // A browser has six connections to a host, and a stream keeps one busy.

/**
 * Reads a stream to its end. `EventSource` would not do, as it cannot send a token.
 * @param {string} path @param {string | null} token @param {AbortSignal} signal
 * @param {(events: {name: string, data: any}[], isWhole: boolean) => void} hear Called for each
 * piece, even a ping. A piece that stops inside an event is not whole: a proxy may hold the rest.
 */
export async function readEvents(path, token, signal, hear) {
  const headers = new Headers(token ? { "Mastermind-Token": token } : {});
  const { ok, body } = await fetch(siteUrl(path), { headers, signal });
  if (!ok || !body) return;
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const blocks = (rest + decoder.decode(piece.value, { stream: true })).split("\n\n");
    rest = blocks.pop() ?? "";
    hear(blocks.flatMap(eventIn), !rest);
  }
}

/** @param {string} block */
function eventIn(block) {
  const [, name, data] = /^event: (\w+)\ndata: ([^\n]*)/.exec(block) ?? [];
  return name ? [{ name, data: JSON.parse(data) }] : [];
}

/**
 * Gives a function that says whether this tab is among those used last, which may hold a stream.
 * @param {() => void} onChange A hidden tab's timers may run only once a minute, too late to give way.
 */
export function takeTurns(onChange) {
  const [tabs, id, usedSince] = [new BroadcastChannel("mastermind-tabs"), Math.random(), new Set()];
  function claim() {
    usedSince.clear();
    tabs.postMessage({ id, isUsed: true });
  }
  tabs.addEventListener("message", ({ data }) => {
    usedSince[data.isUsed ? "add" : "delete"](data.id);
    onChange();
  });
  addEventListener("focus", claim);
  addEventListener("pagehide", () => tabs.postMessage({ id, isUsed: false }));
  claim();
  return () => usedSince.size < MOST_STREAMS;
}
