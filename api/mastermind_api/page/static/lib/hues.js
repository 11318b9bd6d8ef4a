// A hue for each color of a game. A name gets the hue that it means, or else a neutral one.

/** @typedef {number[]} Rgb */

// The commonest names, as emoji and in German, French, Spanish, Italian, Portuguese, Dutch, Russian,
// Arabic and Chinese.
const NAMED = {
  "#ff7066": "red 🔴 🟥 ❤ rot rouge rojo rosso vermelho rood красный أحمر 红色",
  "#5aa9ff": "blue 🔵 🟦 💙 blau bleu azul blu blauw синий أزرق 蓝色",
  "#4fd17e": "green 🟢 🟩 💚 grün vert verde groen зелёный зеленый أخضر 绿色",
  "#ffd93d": "yellow 🟡 🟨 💛 gelb jaune amarillo giallo amarelo geel жёлтый желтый أصفر 黄色",
  "#c58bff": "purple 🟣 🟪 💜 lila violett morado viola roxo paars фиолетовый بنفسجي 紫色",
  "#ff9f43": "orange 🟠 🟧 🧡 naranja arancione laranja oranje оранжевый برتقالي 橙色",
  "#5ee3e3": "cyan türkis cian ciano голубой سماوي 青色",
  "#ffb0d9": "pink rosa rose roze розовый وردي 粉色",
  "#f4f2ea": "white ⚪ ⬜ 🤍 weiß weiss blanc blanco bianco branco wit белый أبيض 白色",
  "#8a5a34": "brown 🟤 🟫 🤎 braun marron marrón marrone marrom bruin коричневый بني 棕色",
  "#9a9a9a": "gray grey grau gris grigio cinza grijs серый رمادي 灰色",
  "#262626": "black ⚫ ⬛ 🖤 schwarz noir negro nero preto zwart чёрный черный أسود 黑色",
};
// Each of these is the hue that looks furthest from all before it, by the CIE94 color difference.
const FURTHER =
  "#1111ff #117711 #bb1177 #555577 #117777 #999911 #111155 #99ff11 #771111 #ff55bb #bbddff #bb33dd #551133 #dd1111";
const NEUTRAL = "#cfc8bd";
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

const PLAIN = [...Object.keys(NAMED), ...FURTHER.split(" ")].map(rgb);

/** @param {Rgb} one @param {Rgb} other */
const distance = (one, other) =>
  Math.hypot(...BRIGHTNESS.map((weight, at) => Math.sqrt(weight) * (one[at] - other[at])));

/** @param {string} name @returns {Rgb | null} */
function meantBy(name) {
  /** @type {string[]} */
  const words = name.toLowerCase().match(/\p{L}+|\p{Extended_Pictographic}/gu) ?? [];
  // "Sky blue" is a color that browsers know as one word. Of "pale red", only one word is known.
  const [whole] = name.toLowerCase().replaceAll("_", "").split(" ");
  return [whole, ...words].map(meantByWord).find(Boolean) ?? null;
}

/** @param {string} word @returns {Rgb | null} */
function meantByWord(word) {
  const listed = Object.entries(NAMED).find(([, names]) => names.split(" ").includes(word));
  if (listed) return rgb(listed[0]);
  const canvas = globalThis.document?.createElement("canvas").getContext("2d");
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
  const words = names ?? (areInitials ? symbols.map((symbol) => INITIALS[symbol] ?? "") : null);
  /** @type {Rgb[]} */
  const taken = [];
  const isFree = (/** @type {Rgb} */ hue) =>
    taken.every((other) => distance(hue, other) >= LEAST_DISTANCE);

  /** Two names for nearly the same hue get two shades of it. @param {Rgb | null} meant */
  function take(meant) {
    if (!meant) return rgb(NEUTRAL);
    taken.push(shadesOf(meant).find(isFree) ?? meant);
    return taken[taken.length - 1];
  }

  return symbols.map((symbol, index) => {
    const hue = words ? take(meantBy(`${words[index]} ${symbol}`)) : PLAIN[index];
    const isDark = hue.reduce((sum, level, at) => sum + level * BRIGHTNESS[at], 0) < 115;
    const isRinged = !words && index >= Object.keys(NAMED).length;
    return { hue: `rgb(${hue.join(", ")})`, ink: isDark ? "#fff" : "#17120f", isRinged };
  });
}
