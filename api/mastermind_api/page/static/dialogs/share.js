// Links and results to pass on.

import { siteUrl } from "../lib/api.js";
import { dateOfDaily } from "../lib/daily.js";
import { button, fill, html, quiet, statusLine } from "../lib/dom.js";
import { leftToRight, plain } from "../lib/isolates.js";
import { inARow, numeral, t } from "../lib/language.js";
import { dailyName, hintsOf, roundsOf } from "../lib/words.js";
import { isLocal, onlyHere } from "../parts/door.js";
import { qrCode } from "../parts/qr.js";
import { openDialog } from "./dialog.js";

/** @param {string} view @param {string} id */
export const linkTo = (view, id) => siteUrl(`#${view}=${id}`);

/** @param {string} label @param {string} text @param {(text: string) => void} say */
export function copyBox(label, text, say) {
  const rows = text.split("\n").length + 1;

  async function copy() {
    [...document.querySelectorAll("textarea")].findLast((box) => box.value === text)?.select();
    const isDone = (await copied(text)) || document.execCommand("copy");
    say(isDone ? t("share.copied") : t("share.copySelectedText"));
  }

  return {
    box: html(
      "textarea",
      { "aria-label": label, readonly: true, rows, dir: "auto", translate: "no" },
      text,
    ),
    copy: button(t("share.copy"), copy, { class: "primary" }),
  };
}

/** @param {string} title @param {string} about @param {string} text */
export function offer(title, about, text, { scannable = false } = {}) {
  const status = statusLine({ id: "share-status" });
  const { box, copy } = copyBox(title, text, status.say);
  const picture = scannable && html("div", { class: "qr-place" });
  if (picture) qrCode(text).then((draw) => fill(picture, draw()));
  openDialog(
    title,
    [html("p", {}, about), picture, box, scannable && isLocal() && quiet(onlyHere()), status.node],
    [copy],
  );
  copy.focus();
}

/** @param {Challenge} challenge */
export function offerChallenge({ id, rounds, same_codes }) {
  const about =
    rounds === 1 && same_codes
      ? t("share.sameCode")
      : t("share.rounds", { rounds: roundsOf(rounds) });
  offer(t("common.invitePlayers"), about, linkTo("challenge", id), {
    scannable: true,
  });
}

/** @param {Game} game */
export function offerToWatch({ watch_id }) {
  const about = t("share.anyoneLinkSees");
  offer(t("common.letOthersWatch"), about, linkTo("watch", watch_id));
}

/** The first line of the API's `share`, in the player's language. @param {Game} game */
function shareHeading(game) {
  const [date, { attempts, max_attempts, status }] = [dateOfDaily(game.challenge), game];
  const board = date
    ? dailyName(date)
    : leftToRight([numeral(game.code_size), numeral(game.nb_colors)], "×");
  const tries = leftToRight(
    [attempts, ...(max_attempts ? [max_attempts] : [])].map((one) => numeral(one)),
    "/",
  );
  const failed =
    status === "lost" ? t("share.lost", { board, tries }) : t("share.resigned", { board, tries });
  return inARow([
    status === "won" ? t("share.won", { board, tries }) : failed,
    game.timed_out && t("share.outOfTime"),
    !game.allow_repeats && t("rules.noRepeats"),
    game.hard_mode && t("rules.hardMode"),
    game.hints_used > 0 && hintsOf(game.hints_used),
  ]);
}

/** @param {Game} game @param {(text: string) => void} say @param {string} table A group's. */
export async function copyResult(game, say, table = "") {
  const [, ...rows] = String(game.share).split("\n");
  const link = game.challenge && linkTo("challenge", game.challenge);
  const text = plain(
    [shareHeading(game), ...rows, table && `\n${table}\n`, link].filter(Boolean).join("\n"),
  );
  if (await copied(text)) say(t("share.yourResultCopied"));
  else offer(t("share.yourResult"), t("share.showsYourScores"), text);
}

/** @param {string} text */
async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false; // Browsers offer the clipboard only on HTTPS and localhost.
  }
}
