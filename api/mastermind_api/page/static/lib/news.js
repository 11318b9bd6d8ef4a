// The tab's one line to the server, which says when anything that it shows has changed.
//
// It is a stream while that is heard from, and a poll while it is not, as behind a proxy that holds
// events back. It fires "news" after each change.

import { ApiError, call, isError } from "./api.js";
import { POLL_MS } from "./screen.js";
import { readEvents, takeTurns } from "./stream.js";

const TICK_MS = 500;
const FRESH_MS = 2900; // The stream pings every two seconds.
const [FIRST_EVENT_MS, SILENT_STREAM_MS, RETRY_MS] = [1500, 60_000, 15_000];
const LINGER_MS = 8000;

export class NewsLine extends EventTarget {
  /** @type {{news: News, query: URLSearchParams, token: string | null, at: number} | null} */
  #heard = null;
  /** @type {{line: string, ending: AbortController, ranking: Ranking | null, at: number} | null} */
  #stream = null;
  #query = new URLSearchParams();
  #keepQueryUntil = Number.POSITIVE_INFINITY;
  #nextOpening = { line: "", at: 0 };
  #nextPoll = 0;
  #told = "";
  #hasTurn = () => false;
  #tokenNow;

  /** @param {() => string | null} tokenNow */
  constructor(tokenNow) {
    super();
    this.#tokenNow = tokenNow;
  }

  start() {
    this.#hasTurn = takeTurns(() => this.#tend());
    setInterval(() => this.#tend(), TICK_MS);
    this.#tend();
  }

  /** Also hears of something that may be another's. @param {"challenge" | "duel" | "watch" | "group"} kind @param {string} id */
  follow(kind, id) {
    [this.#query, this.#keepQueryUntil] = [new URLSearchParams({ [kind]: id }), Infinity];
    this.#tend();
  }

  /** It lets go a little later, so that a class does not reconnect at the moment of its start. */
  unfollow() {
    this.#keepQueryUntil = performance.now() + LINGER_MS * (0.5 + Math.random());
  }

  /** What was last heard, unless that was too long ago to rely on. */
  get current() {
    const [heard, stream, since] = [this.#heard, this.#stream, performance.now() - FRESH_MS];
    if (!heard || heard.at < since || heard.token !== this.#tokenNow()) return null;
    const ranking = stream && stream.at > since ? stream.ranking : null;
    return { news: heard.news, ranking, followed: [...heard.query.values()][0] };
  }

  #tend() {
    const [token, now] = [this.#tokenNow(), performance.now()];
    if (now > this.#keepQueryUntil) this.#query = new URLSearchParams();
    const [query, isWanted] = [this.#query, !!(token || String(this.#query))];
    const line = isWanted && this.#hasTurn() ? `${token} ${query}` : "";
    const stream = this.#stream;
    if (stream && (stream.line !== line || now > stream.at + SILENT_STREAM_MS)) {
      stream.ending.abort();
      this.#stream = null;
    }
    const isTooSoon = line === this.#nextOpening.line && now < this.#nextOpening.at;
    if (line && !this.#stream && !isTooSoon) this.#listen(line, query, token);
    else if (isWanted && now >= this.#nextPoll && (line || !document.hidden))
      this.#poll(query, token);
  }

  /** @param {string} line @param {URLSearchParams} query @param {string | null} token */
  async #listen(line, query, token) {
    const openedAt = performance.now();
    const stream = { line, ending: new AbortController(), ranking: null, at: openedAt };
    /** @type {News | null} */
    let news = null;
    [this.#stream, this.#nextPoll] = [stream, openedAt + FIRST_EVENT_MS];
    await readEvents(`news/events?${query}`, token, stream.ending.signal, (events, isWhole) => {
      for (const { name, data } of events)
        if (name === "news") news = data;
        else if (name === "ranking") stream.ranking = data;
      if (!news || !isWhole) return;
      stream.at = performance.now();
      this.#nextPoll = stream.at + FRESH_MS - TICK_MS;
      this.#hear({ news, query, token, at: stream.at });
    }).catch(() => {}); // The poll takes over, and a view says if the server is out of reach.
    if (this.#stream !== stream) return;
    // It was refused or cut off, perhaps since its player or its contest is gone.
    const pause = (news ? POLL_MS : RETRY_MS) * (0.5 + Math.random());
    this.#nextOpening = { line, at: performance.now() + pause };
    [this.#stream, this.#nextPoll] = [null, 0];
    this.#hear(null);
  }

  /** @param {URLSearchParams} query @param {string | null} token */
  async #poll(query, token) {
    const at = performance.now();
    this.#nextPoll = at + POLL_MS;
    try {
      const news = await call("GET", `news?${query}`, { token: token ?? undefined });
      if (at > (this.#heard?.at ?? 0)) this.#hear({ news, query, token, at });
    } catch (failure) {
      if (!(failure instanceof ApiError)) throw failure;
      if (isError(failure, "invalid-token")) this.#nextPoll = at + RETRY_MS;
    }
  }

  /** @param {{news: News, query: URLSearchParams, token: string | null, at: number} | null} heard */
  #hear(heard) {
    this.#heard = heard;
    const said = JSON.stringify([heard?.news, this.#stream?.ranking?.stamp]);
    if (said !== this.#told) {
      this.#told = said;
      this.dispatchEvent(new Event("news"));
    }
  }
}
