// The API's replies, as far as the page reads them. Only tsc uses this file.

interface Shape {
  code_size: number;
  nb_colors: number;
  allow_repeats: boolean;
}

interface Rules extends Shape {
  colors: string;
  color_names: string[] | null;
  max_attempts: number | null;
  repeats_in_guesses: boolean;
  hard_mode: boolean;
  time_limit: number | null;
  guess_time_limit: number | null;
}

interface Guess {
  attempt: number;
  guess: string | null;
  exact: number;
  misplaced: number;
}

interface GameSummary extends Rules {
  id: string;
  status: string;
  attempts: number;
  attempts_left: number | null;
  code: string | null;
  created_at: string;
  player_id: string | null;
  challenge: string | null;
  round: number | null;
  duel: string | null;
  watch_id: string;
  share: string | null;
  hints_used: number;
  deadline: string | null;
  timed_out: boolean;
  can_hint: boolean;
  can_review: boolean;
}

interface GamePage {
  challenge_names: Record<string, string>;
}

interface Game extends GameSummary {
  guesses: Guess[];
}

interface Challenge extends Rules {
  id: string;
  name: string | null;
  rounds: number;
  same_codes: boolean;
  closes_at: string | null;
  joinable: boolean;
  closed: boolean;
  hide_standings: boolean;
  entry: string | null;
  can_start: boolean;
  can_guess: boolean;
  can_manage: boolean;
}

interface Duellist {
  player_id: string | null;
  name: string | null;
  wins: number;
  game: Game | null;
  must_solve_in: number | null;
  computer: string | null;
}

interface Duel extends Rules {
  id: string;
  status: string;
  created_at: string;
  players: Duellist[];
  winner: number | null;
  rematch_id: string | null;
  previous_id: string | null;
  can_join: boolean;
  can_withdraw: boolean;
  can_rematch: boolean;
  you: { game_id: string | null; code: string | null } | null;
}

interface Named {
  player_id: string;
  name: string;
}

interface Ranked extends Named {
  rank: number;
  attempts: number;
}

interface Winner extends Ranked {
  seconds: number;
}

interface Entrant extends Ranked {
  started: number;
  played: number;
  won: number;
}

interface HostedGame {
  round: number;
  status: string;
  timed_out: boolean;
  attempts: number;
  guesses: Guess[] | null;
  code: string | null;
}

interface Page<Item> {
  items: Item[];
  next: string | null;
  you?: Item | null;
  hidden?: boolean;
}

/** What `Screen.list` gives. */
interface List<Item> extends Page<Item> {
  more: () => HTMLElement | null;
}

interface Standings extends Page<Entrant> {
  challenge: Challenge;
}

interface BoardStats extends Shape {
  played: number;
  won: number;
  hinted: number;
  average_attempts: number | null;
  distribution: Record<string, number>;
}

interface Profile {
  id: string;
  name: string;
  daily_streak: number;
  streak_daily: string | null;
  token_count: number;
  stats: BoardStats[];
}

interface Move {
  guess: string;
  remaining_before: number;
  remaining_after: number;
  best_guess: string;
  skill: number;
  luck: number;
  verdict: string;
}

interface Analysis {
  skill: number;
  luck: number;
  solver_attempts: number | null;
  expected_attempts: number | null;
  moves: Move[];
}
