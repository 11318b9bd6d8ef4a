// Parts of the API's replies. `scripts/page-types` writes the replies' own types. Only tsc reads this.

type Shape = Pick<Game, "code_size" | "nb_colors" | "allow_repeats">;
type Palette = Pick<Game, "colors" | "color_names">;
/** All that is needed to fill a row. */
type RowRules = Palette & Pick<Game, "code_size" | "repeats_in_guesses">;
type Rules = Shape &
  RowRules &
  Pick<Game, "max_attempts" | "hard_mode" | "time_limit" | "guess_time_limit">;

type Scored = Omit<WatchedGuess, "created_at">;
/** What a board shows: a game, or a puzzle. */
type Position = RowRules & Pick<Game, "code" | "status" | "max_attempts"> & { guesses: Scored[] };

/** A game, whoever looks at it. */
type AnyGame = Game | WatchedGame;
type Ranked = Standing | Entrant | ReportRow;

interface Page<Item> {
  items: Item[];
  next: string | null;
  you?: Item | null;
  hidden?: boolean;
}

/** A page, with the button that asks for more of it. */
interface List<Item> extends Page<Item> {
  more: () => HTMLElement | null;
}
