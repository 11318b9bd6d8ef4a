// Answers a GET from memory, for as long as the news says that nothing in it has changed.
//
// So a screen can load as often as it likes, and an idle tab sends next to nothing.

import { call, isPassing } from "./api.js";
import { dateOfDaily } from "./daily.js";

const KEPT_MS = 60_000; // In case a change is of a kind that the news does not cover.
const CATCHING_UP_MS = 2000; // After a write, until the news has surely seen it.
const RANKING_ROWS = 50;

/** @typedef {NonNullable<import("./news.js").NewsLine["current"]>} Current */

/**
 * The stamps that vouch for a path's reply. Null if none do, and it must be asked for each time.
 * @param {string} path @param {Current} current
 */
export function stampsOf(path, { news, ranking, followed }) {
  const [kind, id, part] = path.split("?")[0].split("/");
  const isFollowed = id === followed;
  if (kind === "players") return [news.player, news.games];
  if (kind === "games") return [news.player, news.games, !id && news.challenges];
  if (kind === "duels" && !id) return [news.player, news.duels];
  if (kind === "challenges" && !id) return [news.player, news.challenges];
  if (kind === "duels" || kind === "watch") return isFollowed ? [news.player, news.followed] : null;
  if (kind === "groups" && !id) return [news.player, news.groups];
  if (kind === "groups" && (isFollowed || dateOfDaily(followed)))
    return [news.player, news.games, news.groups, news.followed];
  if (kind !== "challenges") return null;
  // Once it has closed its standings hardly change, so a class need not all start to follow them.
  const isOver = part === "standings" && news.contests.some((one) => one.id === id && one.closed);
  if (!isFollowed) return isOver ? [news.player, news.challenges] : null;
  if (!part || part === "leaderboard") return [news.player, news.games, news.followed];
  const isRanked = ranking && (part === "standings" || part === "removed");
  return isRanked ? [news.player, news.followed, ranking.stamp] : null;
}

export class Replies {
  #line;
  /** @type {Map<string, {stamps: string, until: number, reply: Promise<string>}>} */
  #kept = new Map();
  #wroteAt = { challenges: Number.NEGATIVE_INFINITY, games: Number.NEGATIVE_INFINITY };

  /** @param {import("./news.js").NewsLine} line */
  constructor(line) {
    this.#line = line;
  }

  /** @param {string} path @param {import("./api.js").Options} options @returns {Promise<any>} */
  async get(path, options = {}) {
    const [current, now] = [this.#line.current, performance.now()];
    const told = current && options.token && this.#toldOf(path, current);
    if (told) return JSON.parse(JSON.stringify(told));
    const stamps = current && stampsOf(path, current);
    if (!stamps || options.isSlow) return call("GET", path, options);
    const key = `${options.token} ${path}`;
    for (const [other, { until }] of this.#kept) if (until < now) this.#kept.delete(other);
    let kept = this.#kept.get(key);
    if (kept?.stamps !== String(stamps)) {
      const reply = call("GET", path, options).then((body) => JSON.stringify(body));
      kept = { stamps: String(stamps), until: now + KEPT_MS * (1 + Math.random()), reply };
      this.#kept.set(key, kept);
      reply.catch((failure) => isPassing(failure) && this.#kept.delete(key));
    }
    return JSON.parse(await kept.reply);
  }

  /** Call after every write, whatever came of it. By default it assumes the most. */
  forget(writtenPath = "challenges") {
    this.#kept.clear();
    const [kind] = writtenPath.split("/");
    if (kind === "challenges" || kind === "games") this.#wroteAt[kind] = performance.now();
  }

  /**
   * A whole class needs its contest and its standings at once, so the news carries those itself.
   * @param {string} path @param {Current} current
   */
  #toldOf(path, { news, ranking, followed }) {
    const [, id, rows] =
      /^challenges\/([^/?]+)(?:\/standings\?&limit=(\d+)&cursor=)?$/.exec(path) ?? [];
    const challenge = news.contests.find((one) => one.id === id);
    const since = performance.now() - CATCHING_UP_MS;
    if (!challenge || this.#wroteAt.challenges > since) return null;
    if (!rows) return challenge;
    const isEnough = ranking && id === followed && Number(rows) <= RANKING_ROWS;
    if (!isEnough || challenge.can_manage || this.#wroteAt.games > since) return null;
    const items = ranking.items.slice(0, Number(rows));
    // Only the first page is told, so `next` need only say that there is more.
    const next = items.length < ranking.items.length ? "more" : ranking.next;
    return { ...ranking, items, next, challenge };
  }
}
