// Keeping a view up to date.
//
// A browser has six connections to a host, and a stream holds one for good. So only the tab that
// was used last has a stream. The others ask every few seconds, while they can be seen.

import { isError, siteUrl } from "./api.js";

const PAUSE_MS = 2000;
const GONE = ["game-not-found", "duel-not-found", "challenge-not-found"];

/**
 * @template State
 * @param {object} subject
 * @param {string} subject.path Its stream is under this.
 * @param {string} subject.event
 * @param {() => Promise<State>} subject.load
 * @param {(state: State) => boolean} subject.show Gives whether more can come.
 * @param {(text: string) => void} subject.report Told of trouble, and "" once it is over.
 * @param {AbortSignal} leaving
 */
export function follow({ path, event, load, show, report }, leaving) {
  if (leaving.aborted) return;
  const ending = new AbortController();
  const { signal } = ending;
  const tabs = new BroadcastChannel("mastermind-stream");
  /** @type {EventSource | null} */
  let stream = null;
  let [claimedAt, isOurTurn, isAsking] = [0, false, false];

  /** @param {State} state */
  function receive(state) {
    if (signal.aborted) return;
    report("");
    if (!show(state)) ending.abort();
  }

  function closeStream() {
    stream?.close();
    stream = null;
  }

  function openStream() {
    if (stream || !isOurTurn || signal.aborted) return;
    stream = new EventSource(siteUrl(`${path}/events`));
    stream.addEventListener(event, ({ data }) => receive(JSON.parse(data)));
    stream.addEventListener("error", closeStream); // A browser would give up for good on a 503.
  }

  function claimStream() {
    [claimedAt, isOurTurn] = [Date.now() + Math.random(), true];
    tabs.postMessage(claimedAt);
    openStream();
  }

  async function ask() {
    if (stream || isAsking || document.hidden) return;
    isAsking = true;
    try {
      const state = await load();
      if (!stream) receive(state);
      openStream();
    } catch (failure) {
      const isGone = isError(failure, ...GONE);
      report(isGone ? "This has been deleted." : "The connection was lost. Reconnecting…");
      if (isGone) ending.abort();
    }
    isAsking = false;
  }

  const timer = setInterval(ask, PAUSE_MS);
  tabs.addEventListener("message", ({ data }) => {
    isOurTurn &&= data < claimedAt;
    if (!isOurTurn) closeStream();
  });
  addEventListener("focus", claimStream, { signal });
  document.addEventListener("visibilitychange", ask, { signal });
  leaving.addEventListener("abort", () => ending.abort(), { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    closeStream();
    tabs.close();
  });
  claimStream();
}
