// The only module that does anything on import: it makes the page's state, and starts the rest.

import { App } from "./app.js";
import { openDialog } from "./dialogs/dialog.js";
import { html, setTitle } from "./lib/dom.js";
import { t } from "./lib/language.js";
import { applyTheme, Header } from "./parts/header.js";
import { loadLanguage } from "./parts/languages.js";
import { showChallenge, showOwnGame } from "./views/game.js";
import { showFailure } from "./views/notice.js";

// Most visits need few of the views, so each is fetched when it is first shown.
const app = new App(showOwnGame, showFailure, {
  challenge: async () => showChallenge,
  contest: async () => (await import("./views/contest.js")).showContest,
  standings: async () => (await import("./views/projector.js")).showProjector,
  join: async () => (await import("./views/join.js")).showJoin,
  duel: async () => (await import("./views/duel.js")).showDuel,
  puzzle: async () => (await import("./views/puzzle.js")).showPuzzle,
  watch: async () => (await import("./views/watch.js")).showWatched,
  games: async () => (await import("./views/library.js")).showLibrary,
  groups: async () => (await import("./views/groups.js")).showGroups,
  group: async () => (await import("./views/group.js")).showGroup,
  calendar: async () => (await import("./views/calendar.js")).showCalendar,
  link: async () => (await import("./views/signin.js")).showSignIn,
});

async function start() {
  applyTheme(app.store);
  await loadLanguage(app.store);
  setTitle();
  new Header(app).draw();
  addEventListener("popstate", () => app.show());
  addEventListener("focus", () => app.replies.forget());
  app.show();
  app.lookout.start();
  app.news.start();
  if (app.store.isBlocked) {
    const about = t("main.browserDoesNot");
    openDialog(t("main.nothingCanSaved"), [html("p", {}, about)]).classList.add("news");
  }
}

start();
