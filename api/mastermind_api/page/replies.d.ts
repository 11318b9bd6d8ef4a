// The API's replies, as far as the page reads them. Only tsc uses this file.

interface Rules {
  code_size: number;
  nb_colors: number;
  colors: string;
  color_names: string[] | null;
  max_attempts: number | null;
  allow_repeats: boolean;
  hard_mode: boolean;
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
  host_id: string | null;
  joinable: boolean;
  closed: boolean;
}

interface Duellist {
  player_id: string | null;
  name: string | null;
  wins: number;
  game: Game | null;
}

interface Duel extends Rules {
  id: string;
  status: string;
  created_at: string;
  players: Duellist[];
  winner: number | null;
  rematch_id: string | null;
  you: { game_id: string | null; code: string | null } | null;
}

interface Ranked {
  rank: number;
  player_id: string;
  name: string;
  attempts: number;
}

interface Winner extends Ranked {
  seconds: number;
}

interface Entrant extends Ranked {
  played: number;
  won: number;
}

interface HostedGame {
  round: number;
  status: string;
  attempts: number;
  guesses: Guess[] | null;
  code: string | null;
}

interface Page<Item> {
  items: Item[];
  next: string | null;
  you?: Item | null;
}

interface BoardStats extends Pick<Rules, "code_size" | "nb_colors" | "allow_repeats"> {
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
  solver_attempts: number;
  moves: Move[];
}
