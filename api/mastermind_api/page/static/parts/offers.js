// A line above the board that points to something else of the player's.

import { dateOfDaily, todaysDaily } from "../lib/daily.js";
import { html, link } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { addressOf } from "../lib/rules.js";
import { dailyName, nameOf, roundTitle } from "../lib/words.js";

/** @typedef {{text: string, address: string, label: string}} Offer */

const MOST_REMEMBERED = 20;

/** The first that the player has not dismissed. @param {import("../app.js").Visit} visit @param {(Offer | null)[]} offers */
export function firstOffer(visit, offers) {
  const { store } = visit.app;
  /** @type {string[]} */
  const dismissed = store.recall("dismissed") ?? [];
  const offer = offers.find((one) => one && !dismissed.includes(one.address));
  if (!offer) return null;
  const dismiss = () => {
    store.remember("dismissed", [offer.address, ...dismissed].slice(0, MOST_REMEMBERED));
    visit.redraw();
  };
  const text = html("span", {}, offer.text, " ", link(offer.address, offer.label));
  return html(
    "p",
    { class: "offer dismissible" },
    text,
    iconButton("close", t("offers.dismiss"), dismiss),
  );
}

/** @param {Profile} me @param {Game} shown @returns {Offer | null} */
export function streakOffer({ streak_daily: id }, shown) {
  if (!id || id >= todaysDaily() || id === shown.challenge) return null;
  const text = t("offers.canStillSave", { daily: dailyName(String(dateOfDaily(id))) });
  return { text, address: `challenge=${id}`, label: t("offers.playIt") };
}

/** @param {GameSummary[]} open @returns {Offer[]} */
export const dailyOffers = (open) =>
  open
    .filter((game) => dateOfDaily(game.challenge))
    .map((game) => ({
      text: t("offers.isStillOpen", { daily: roundTitle(game) }),
      address: addressOf(game),
      label: t("offers.finishIt"),
    }));

/** @param {Duel[]} duels @param {Profile} me @returns {Offer[]} */
export const duelOffers = (duels, me) =>
  duels
    .filter((duel) => duel.status === "in_progress")
    .flatMap(({ id, players }) =>
      players
        .filter((other) => other.player_id !== me.id)
        .map((other) => ({
          text: t("offers.yourDuelUnder", { name: nameOf(other) }),
          address: `duel=${id}`,
          label: t("common.goDuel"),
        })),
    );
