// Calls to the API.

import { noteServerTime } from "./server-time.js";

const TIMEOUT_MS = 30_000;
const RATE_LIMIT_WAIT_MS = 20_000;

/** @param {string} path */
export function siteUrl(path) {
  const url = new URL(`../../${path}`, import.meta.url);
  url.username = url.password = ""; // fetch refuses a URL with a login, and a link must not share it.
  return url.href;
}

export class ApiError extends Error {
  /**
   * `error` is the problem's name, or "no-connection" if the outcome is unknown.
   * @param {{error: string, detail?: string, reason?: string, attempt?: number}} problem
   */
  constructor({ error, detail, reason, attempt }) {
    super(detail ?? "The server refused.");
    this.error = error;
    this.reason = reason;
    this.attempt = attempt;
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

/** Waits out a 429, which a class behind one address meets often. @param {string} url @param {RequestInit} request */
async function fetchWithinRateLimit(url, request) {
  const giveUpAt = performance.now() + RATE_LIMIT_WAIT_MS;
  for (;;) {
    const sentAt = Date.now();
    const response = await fetch(url, request);
    noteServerTime(response, sentAt);
    const pause = (Number(response.headers.get("Retry-After") ?? 1) + Math.random()) * 1000;
    if (response.status !== 429 || !(performance.now() + pause < giveUpAt)) return response;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/**
 * @param {string} method @param {string} path
 * @param {{body?: object, key?: string, token?: string}} options
 */
export async function call(method, path, { body, key, token } = {}) {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token) headers.set("Mastermind-Token", token); // A proxy's login may need Authorization.
  if (key) headers.set("Idempotency-Key", key);
  const timeout = new AbortController(); // Safari 15 has no AbortSignal.timeout.
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const request = { method, headers, body: JSON.stringify(body), signal: timeout.signal };
  let response, reply;
  try {
    response = await fetchWithinRateLimit(siteUrl(path), request);
    const isFile = response.headers.get("Content-Type")?.startsWith("text/csv");
    reply = response.status === 204 ? null : await (isFile ? response.blob() : response.json());
  } catch {
    throw new ApiError({ error: "no-connection" });
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return reply;
  // Any other failure is a proxy's, which cannot say whether the request took effect.
  const isOurs = response.headers.get("Content-Type")?.startsWith("application/problem+json");
  throw new ApiError(isOurs ? reply : { error: "no-connection" });
}
