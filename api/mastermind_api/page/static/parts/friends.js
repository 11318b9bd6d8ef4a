// Beside a daily: the player's points, and how their groups are doing in it.

import { showBoards } from "../dialogs/boards.js";
import { copyResult } from "../dialogs/share.js";
import { nullIf } from "../lib/api.js";
import { pointsOf } from "../lib/daily.js";
import { actions, button, byId, html, link, quiet } from "../lib/dom.js";
import { isolated } from "../lib/isolates.js";
import { numeral, t } from "../lib/language.js";
import { tellApart } from "../lib/names.js";
import { listed, ordinal } from "../lib/words.js";

const [GROUPS, ROWS, GAMES] = [5, 10, 50];

/** @typedef {import("../app.js").Visit} Visit */
/** @typedef {{group: Group, table: GroupStandings, games: MemberGamePage}} Circle */

/** @param {Visit} visit @param {Game} game @param {string} date */
export async function loadFriends(visit, game, date) {
  const [{ player }, isOver] = [visit.app, game.status !== "in_progress"];
  /** @type {[DailyList, List<Group> | null]} */
  const [own, groups] = await Promise.all([
    player.call("GET", `players/me/dailies?to_date=${date}`),
    isOver ? visit.list("groups?", GROUPS) : null,
  ]);
  const isLate = own.items.some((one) => !one.in_time);

  /** Null if it has just been deleted. @param {Group} group @returns {Promise<Circle | null>} */
  async function circleOf(group) {
    const asked = Promise.all([
      player.list(`groups/${group.id}/standings?to_date=${date}`, ROWS),
      player.list(`groups/${group.id}/games?date=${date}`, GAMES),
    ]);
    return asked.then(([table, games]) => ({ group, table, games }), nullIf("group-not-found"));
  }

  const joined = groups?.items.filter((group) => group.is_member) ?? [];
  const circles = (await Promise.all(joined.map(circleOf))).filter((one) => !!one);
  const toGroups = () => byId("friends").scrollIntoView();
  return {
    warning: () => isLate && !isOver && html("p", { class: "offer" }, t("friends.dailyDatePassed")),
    line: () =>
      html(
        "p",
        { id: "points" },
        html(
          "b",
          {},
          isLate ? t("friends.tooLatePoints") : t("count.points", { count: pointsOf(game) }),
        ),
        circles.length > 0 &&
          button(placeIn(circles[0]), toGroups, { class: "link", "data-key": "place" }),
      ),
    draw: () =>
      groups &&
      html(
        "div",
        { id: "friends", class: "stack" },
        ...circles.map((circle) => circlePanel(visit, circle, game, date)),
        actions(
          groups.more(),
          circles.length === 0 && link("groups", t("friends.startLeagueFriends")),
        ),
      ),
  };
}

/** @param {Circle} circle */
function placeIn({ group, table: { you } }) {
  const name = isolated(group.name);
  if (!you?.played) return name;
  return t("friends.place", { name, place: ordinal(you.rank), members: group.member_count });
}

/** @param {Visit} visit @param {Circle} circle @param {Game} game @param {string} date */
function circlePanel(visit, circle, game, date) {
  const { group, table, games } = circle;
  const [nameOf, note] = [tellApart([...table.items, ...games.items]), `status-${group.id}`];
  const ranked = table.items.filter((row) => row.played);
  const playing = games.items.filter((one) => one.status === "in_progress" && one.in_time);
  const chip = (/** @type {GroupRow} */ row) =>
    html(
      "li",
      { class: row.player_id === game.player_id && "you" },
      html("span", {}, row.player_id === game.player_id ? t("friends.you") : nameOf(row)),
      html("b", {}, row.points),
    );
  const lines = [
    isolated(group.name),
    ...ranked.map((row) => `${numeral(row.rank)}. ${nameOf(row)}: ${numeral(row.points)}`),
  ];
  // Pasted into a chat, a name such as @everyone would ping people.
  const text = lines.join("\n").replaceAll("@", "\uff20");
  return html(
    "section",
    { class: "panel", "data-key": group.id },
    html("h2", {}, placeIn(circle)),
    ranked.length > 0 &&
      html("ol", { class: "chips", "aria-label": t("common.points") }, ...ranked.map(chip)),
    playing.length > 0 &&
      quiet(
        playing.length > 1
          ? t("friends.arePlaying", { names: listed(playing.map(nameOf)) })
          : t("friends.isPlaying", { name: nameOf(playing[0]) }),
      ),
    visit.note(note),
    actions(
      games.items.length > 1 &&
        button(t("common.seeTheirGuesses"), () => showBoards(visit.app, group, date)),
      button(t("friends.shareTheTable"), () =>
        copyResult(game, (said) => visit.say(note, said), text),
      ),
      link(`group=${group.id}`, t("friends.theWeek")),
    ),
  );
}
