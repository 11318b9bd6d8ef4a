// A hue for each color of a game: the one that its name means, if any, and unlike all the others.

/** @typedef {number[]} Rgb */

// The commonest names, also in German, French, Spanish, Italian, Portuguese and Dutch.
const NAMED = {
  "#ff7066": "red rot rouge rojo rosso vermelho rood",
  "#5aa9ff": "blue blau bleu azul blu blauw",
  "#4fd17e": "green grün vert verde groen",
  "#ffd93d": "yellow gelb jaune amarillo giallo amarelo geel",
  "#c58bff": "purple lila violett morado viola roxo paars",
  "#ff9f43": "orange naranja arancione laranja oranje",
  "#5ee3e3": "cyan türkis cian ciano",
  "#ffb0d9": "pink rosa rose roze",
  "#f4f2ea": "white weiß weiss blanc blanco bianco branco wit",
  "#8a5a34": "brown braun marron marrón marrone marrom bruin",
  "#9a9a9a": "gray grey grau gris grigio cinza grijs",
  "#262626": "black schwarz noir negro nero preto zwart",
};
/** @type {Record<string, string>} */
const INITIALS = {
  R: "red",
  B: "blue",
  G: "green",
  Y: "yellow",
  P: "purple",
  O: "orange",
  C: "cyan",
  W: "white",
  K: "black",
  M: "magenta",
  V: "violet",
};
const LEAST_DISTANCE = 24;
const BRIGHTNESS = [0.3, 0.59, 0.11]; // How much red, green and blue each count for the eye.

/** @param {string} hex @returns {Rgb} */
const rgb = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

const LEVELS = [255, 170, 85, 0];
const SPARE = [
  ...Object.keys(NAMED).map(rgb),
  ...LEVELS.flatMap((r) => LEVELS.flatMap((g) => LEVELS.map((b) => [r, g, b]))),
];

/** @param {Rgb} one @param {Rgb} other */
const distance = (one, other) =>
  Math.hypot(...BRIGHTNESS.map((weight, at) => Math.sqrt(weight) * (one[at] - other[at])));

/** @param {string} name @returns {Rgb | null} */
function meantBy(name) {
  const word = name.toLowerCase();
  const listed = Object.entries(NAMED).find(([, names]) => names.split(" ").includes(word));
  if (listed) return rgb(listed[0]);
  const canvas = document.createElement("canvas").getContext("2d");
  if (!canvas || !/^[a-z]+$/.test(word)) return null;
  // A canvas spells any color that the browser knows in hex, and ignores any other word.
  canvas.fillStyle = "transparent";
  canvas.fillStyle = word;
  return String(canvas.fillStyle).startsWith("#") ? rgb(String(canvas.fillStyle)) : null;
}

/** The hue itself, then ever darker and lighter shades of it. @param {Rgb} hue */
const shadesOf = (hue) =>
  [0, 0.2, 0.4, 0.6].flatMap((part) =>
    [0, 255].map((towards) => hue.map((level) => Math.round(level + (towards - level) * part))),
  );

/** @param {string[]} symbols @param {string[] | null} names */
export function huesFor(symbols, names) {
  // As in RGBY. Plain letters start with A, and mean no hue.
  const areInitials =
    symbols[0] !== "A" && symbols.filter((one) => INITIALS[one]).length > symbols.length / 2;
  const meant = symbols.map((symbol, index) =>
    meantBy(names?.[index] ?? (areInitials ? (INITIALS[symbol] ?? "") : "")),
  );
  /** @type {Rgb[]} */
  const chosen = [];
  const isFree = (/** @type {Rgb} */ hue) =>
    chosen.every((other) => distance(hue, other) >= LEAST_DISTANCE);
  // Colors whose names mean a hue choose first.
  const order = [...symbols.keys()].sort((a, b) => Number(!meant[a]) - Number(!meant[b]));
  for (const index of order)
    chosen[index] = [...(meant[index] ? shadesOf(meant[index]) : []), ...SPARE].find(isFree) ?? [];
  return chosen.map((hue) => {
    const isDark = hue.reduce((sum, level, at) => sum + level * BRIGHTNESS[at], 0) < 115;
    return { hue: `rgb(${hue.join(", ")})`, ink: isDark ? "#fff" : "#17120f" };
  });
}
