// Parts of the API's replies. `scripts/page-types` writes the replies' own types. Only tsc reads this.

type Shape = Pick<Game, "code_size" | "nb_colors" | "allow_repeats">;
type Rules = Shape &
  Pick<Game, "colors" | "color_names" | "max_attempts" | "repeats_in_guesses" | "hard_mode"> &
  Pick<Game, "time_limit" | "guess_time_limit">;

/** A game, whoever looks at it. */
type AnyGame = Game | WatchedGame;
type Ranked = Standing | Entrant;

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
