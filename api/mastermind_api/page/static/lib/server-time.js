// The server's time, as a device's own clock may be minutes wrong.

const DATE_LAG_MS = 2000; // A Date header has whole seconds, and is renewed only once a second.

let offset = 0;

export const serverNow = () => Date.now() + offset;

/**
 * Corrects our clock by the least that makes it agree with a reply, so a countdown never jitters.
 * @param {Response} response @param {number} sentAt
 */
export function noteServerTime(response, sentAt) {
  const date = Date.parse(response.headers.get("Date") ?? "");
  if (date) offset = Math.max(date - Date.now(), Math.min(offset, date + DATE_LAG_MS - sentAt));
}
