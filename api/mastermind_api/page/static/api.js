// Calls to the API, as a player who is registered without being asked.

import { recall, remember } from "./store.js";

const TIMEOUT_MS = 30_000;

export function apiUrl(path) {
  const url = new URL(`../${path}`, import.meta.url);
  url.username = url.password = ""; // fetch refuses a URL with a login, and a link must not share it.
  return url;
}

/** `error` is the problem's name, or "no-connection" if the outcome is unknown. */
export class ApiError extends Error {
  constructor(error, message) {
    super(message);
    this.error = error;
  }
}

export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function call(method, path, { body, key, token } = {}) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers["Mastermind-Token"] = token; // A proxy's login may need Authorization.
  if (key) headers["Idempotency-Key"] = key;
  let response, reply;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    response = await fetch(apiUrl(path), { method, headers, body: JSON.stringify(body), signal });
    reply = await response.json();
  } catch {
    throw new ApiError("no-connection", "The connection to the server was lost.");
  }
  if (!response.ok) throw new ApiError(reply.error, reply.detail ?? "The server refused.");
  return reply;
}

export async function callAsPlayer(method, path, options = {}) {
  const token = await playerToken();
  try {
    return await call(method, path, { ...options, token });
  } catch (failure) {
    if (failure.error !== "invalid-token") throw failure;
    // The player was erased, or the server has a new database.
    if (recall("token") === token) remember("token", null);
    return call(method, path, { ...options, token: await playerToken() });
  }
}

let registering = null;

async function playerToken() {
  if (!recall("token")) {
    registering ??= register().finally(() => (registering = null));
    await registering;
  }
  return recall("token");
}

async function register() {
  const name = `Player ${1000 + Math.floor(Math.random() * 9000)}`;
  const { token } = await call("POST", "players", { body: { name } });
  if (!recall("token")) remember("token", token); // Another tab may have been quicker.
}
