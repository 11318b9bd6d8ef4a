// Calls to the API.

import { noteServerTime } from "./server-time.js";

const ONE_TRY_MS = [30_000];
// A request that hangs is soon sent again. Each try waits longer, so a slow network still works.
const TRIES_MS = [2500, 4000, 8000, 15_000];
const MAX_PAGE = 200;
const RATE_LIMIT_WAIT_MS = 20_000;

/** @param {string} path */
export function siteUrl(path) {
  const url = new URL(`../../${path}`, import.meta.url);
  url.username = url.password = ""; // fetch refuses a URL with a login, and a link must not share it.
  return url.href;
}

export class ApiError extends Error {
  /**
   * `error` is the problem's name, "no-connection" if the outcome is unknown, or "worded" if the page
   * itself refuses, with a `detail` in the player's language.
   * @param {Partial<Omit<Problem, "error">> & {error: string}} problem
   */
  constructor({ error, detail, reason, attempt, errors }) {
    super(detail);
    this.error = error;
    this.reason = reason;
    this.attempt = attempt;
    this.pointer = errors?.[0]?.pointer;
  }
}

/** @param {unknown} failure @param {string[]} errors */
export const isError = (failure, ...errors) =>
  failure instanceof ApiError && errors.includes(failure.error);

/** Whether the same request may well succeed in a moment. @param {unknown} failure */
export const isPassing = (failure) =>
  isError(failure, "no-connection", "unavailable", "rate-limited", "internal-error");

/** For `catch`: turns these problems into null. @param {string[]} errors */
export const nullIf =
  (...errors) =>
  (/** @type {unknown} */ failure) => {
    if (isError(failure, ...errors)) return null;
    throw failure;
  };

/** A random UUID. Over plain HTTP, as in a classroom, there is no `crypto.randomUUID`. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  [bytes[6], bytes[8]] = [0x40 | (bytes[6] & 0x0f), 0x80 | (bytes[8] & 0x3f)];
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** With the name that the server gave it. @param {Response} response */
async function fileIn(response) {
  const name = response.headers.get("Content-Disposition")?.split("UTF-8''").pop() ?? "";
  return new File([await response.blob()], decodeURIComponent(name), { type: "text/csv" });
}

/**
 * One reply, read to its end. Null if that took too long.
 * @param {string} url @param {RequestInit} request @param {number} limitMs
 */
async function fetchInTime(url, request, limitMs) {
  const [timeout, sentAt] = [new AbortController(), Date.now()];
  const timer = setTimeout(() => timeout.abort(), limitMs); // Safari 15 has no AbortSignal.timeout.
  try {
    const response = await fetch(url, { ...request, signal: timeout.signal });
    noteServerTime(response, sentAt);
    const isFile = response.headers.get("Content-Type")?.startsWith("text/csv");
    const reply =
      response.status === 204 ? null : await (isFile ? fileIn(response) : response.json());
    return { response, reply };
  } catch {
    if (timeout.signal.aborted) return null;
    throw new ApiError({ error: "no-connection" });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Also waits out a 429, which a class behind one address meets often.
 * @param {string} url @param {RequestInit} request @param {number[]} limitsMs One for each try.
 */
async function fetchPatiently(url, request, limitsMs) {
  const giveUpAt = performance.now() + RATE_LIMIT_WAIT_MS;
  for (let tries = 0; tries < limitsMs.length; ) {
    const answer = await fetchInTime(url, request, limitsMs[tries]);
    if (!answer) {
      tries++;
      continue;
    }
    const { status, headers } = answer.response;
    const pause = (Number(headers.get("Retry-After") ?? 1) + Math.random()) * 1000;
    if (status !== 429 || !(performance.now() + pause < giveUpAt)) return answer;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  throw new ApiError({ error: "no-connection" });
}

/** @typedef {{body?: object, key?: string, token?: string, isSlow?: boolean}} Options `isSlow` sends it only once, and waits long: for the solver, or what must not happen twice. */

/** @param {string} method @param {string} path @param {Options} options */
export async function call(method, path, { body, key, token, isSlow } = {}) {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token) headers.set("Mastermind-Token", token); // A proxy's login may need Authorization.
  if (key) headers.set("Idempotency-Key", key);
  const request = { method, headers, body: JSON.stringify(body) };
  const limits = isSlow ? ONE_TRY_MS : TRIES_MS;
  const { response, reply } = await fetchPatiently(siteUrl(path), request, limits);
  if (response.ok) return reply;
  // Any other failure is a proxy's, which cannot say whether the request took effect.
  const isOurs = response.headers.get("Content-Type")?.startsWith("application/problem+json");
  throw new ApiError(isOurs ? reply : { error: "no-connection" });
}

/** One of the page's own JSON files. It keeps trying, as nothing can be shown without. @param {string} path */
export async function readFile(path) {
  for (;;) {
    const answer = await fetchPatiently(siteUrl(path), {}, TRIES_MS).catch(nullIf("no-connection"));
    if (answer?.response.ok) return answer.reply;
    await new Promise((resolve) => setTimeout(resolve, TRIES_MS[0]));
  }
}

/**
 * A list's first page, with the items of later ones added.
 * @param {(path: string) => Promise<any>} get @param {string} path Ends in a query, or in `?`.
 * @param {number} wanted
 */
export async function readPages(get, path, wanted) {
  /** @param {number} rows */
  const read = (rows, cursor = "") =>
    get(`${path}&limit=${Math.min(rows, MAX_PAGE)}&cursor=${cursor}`);
  const whole = await read(wanted);
  while (whole.next && whole.items.length < wanted) {
    const { items, next, challenge_names } = await read(wanted - whole.items.length, whole.next);
    whole.challenge_names &&= { ...whole.challenge_names, ...challenge_names };
    Object.assign(whole, { items: [...whole.items, ...items], next });
  }
  return whole;
}
