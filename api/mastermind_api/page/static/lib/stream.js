// A stream makes a screen load at once after a change, instead of at its next poll. Nothing
// depends on it, since a proxy may hold its events back.
//
// A browser has six connections to a host, and a stream keeps one busy. So for each purpose, only
// the tab that was used last opens one.

import { siteUrl } from "./api.js";
import { POLL_MS } from "./screen.js";

/**
 * Gives a function for each load to call while its subject can still change.
 * @param {{signal: AbortSignal, refresh: () => unknown}} screen @param {string} path @param {string} event
 */
export function streamFor(screen, path, event, purpose = "stream") {
  const [{ signal }, tabs] = [screen, new BroadcastChannel(`mastermind-${purpose}`)];
  /** @type {EventSource | null} */
  let stream = null;
  let [claimedAt, openedAt, isOurTurn] = [0, 0, false];

  function close() {
    stream?.close();
    stream = null;
  }

  function claim() {
    [claimedAt, isOurTurn] = [Date.now() + Math.random(), true];
    tabs.postMessage(claimedAt);
  }

  tabs.addEventListener("message", ({ data }) => {
    isOurTurn &&= data < claimedAt;
    if (!isOurTurn) close();
  });
  addEventListener("focus", claim, { signal });
  signal.addEventListener("abort", () => {
    close();
    tabs.close();
  });
  claim();

  return function keepOpen() {
    if (stream || !isOurTurn || signal.aborted || Date.now() < openedAt + POLL_MS) return;
    [stream, openedAt] = [new EventSource(siteUrl(`${path}/events`)), Date.now()];
    stream.addEventListener(event, () => screen.refresh());
    stream.addEventListener("error", close); // The next load opens another.
  };
}
