// The only module that does anything on import: it makes the page's state, and starts the rest.

import { App } from "./app.js";
import { showAccount } from "./dialogs/account.js";
import { newChallenge, newDuel, newGame } from "./dialogs/setup.js";
import { showStats } from "./dialogs/stats.js";
import { byId } from "./lib/dom.js";
import { showHelp } from "./parts/help.js";
import { mountMenu } from "./parts/menu.js";
import { mountSound } from "./parts/sound.js";
import { mountTheme } from "./parts/theme.js";
import { showCalendar } from "./views/calendar.js";
import { showContest } from "./views/contest.js";
import { showDuel } from "./views/duel.js";
import { showChallenge, showOwnGame } from "./views/game.js";
import { showGroup } from "./views/group.js";
import { showGroups } from "./views/groups.js";
import { showJoin } from "./views/join.js";
import { showLibrary } from "./views/library.js";
import { showFailure } from "./views/notice.js";
import { showProjector } from "./views/projector.js";
import { showPuzzle } from "./views/puzzle.js";
import { showSignIn } from "./views/signin.js";
import { showWatched } from "./views/watch.js";

const app = new App(showOwnGame, showFailure, {
  challenge: showChallenge,
  contest: showContest,
  standings: showProjector,
  join: showJoin,
  duel: showDuel,
  puzzle: showPuzzle,
  watch: showWatched,
  games: showLibrary,
  groups: showGroups,
  group: showGroup,
  calendar: showCalendar,
  link: showSignIn,
});

mountMenu(byId("menu"));
mountTheme(byId("theme"), app.store);
mountSound(byId("sound"), app.store);
byId("new-game").addEventListener("click", () => newGame(app));
byId("new-duel").addEventListener("click", () => newDuel(app));
byId("new-challenge").addEventListener("click", () => newChallenge(app));
byId("show-stats").addEventListener("click", () => showStats(app));
byId("show-account").addEventListener("click", () => showAccount(app));
byId("show-help").addEventListener("click", showHelp);
byId("home").addEventListener("click", (event) => {
  event.preventDefault();
  app.goHome();
});
addEventListener("popstate", () => app.show());
addEventListener("focus", () => app.replies.forget());
app.show();
app.lookout.start();
app.news.start();
