// The page's words, from the catalogue of one language, and numbers and dates as it writes them.
//
// A catalogue is in i18next's JSON format, version 4. The key `menu.daily` is the message `daily` in
// the section `menu`. A message with the place `{{count}}` has a key for each plural form of its
// language, such as `attempts_one` and `attempts_other`.

/** @typedef {import("./dom.js").Child} Child */

let locale = "en";
/** @type {Record<string, string>} */
let messages = {};
const formats = new Map();

/** Each message under its whole key. @param {Record<string, Record<string, string>>} catalogue */
export const flattened = (catalogue) =>
  Object.fromEntries(
    Object.entries(catalogue).flatMap(([section, named]) =>
      Object.entries(named).map(([name, message]) => [`${section}.${name}`, message]),
    ),
  );

/** @param {string} newLocale @param {Parameters<typeof flattened>[0]} catalogue */
export function speak(newLocale, catalogue) {
  [locale, messages] = [newLocale, flattened(catalogue)];
  formats.clear();
}

/**
 * One of `Intl`'s formats, for the language in use. Making one is slow, so each is kept.
 * @template Format, Options
 * @param {new (locale: string, options?: Options) => Format} Kind @param {NoInfer<Options>} [options]
 * @returns {Format}
 */
export function intl(Kind, options) {
  const key = Kind.name + JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Kind(locale, options));
  return formats.get(key);
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const numeral = (value, options) => intl(Intl.NumberFormat, options).format(value);

/** @param {number} value @param {number} places */
export const decimal = (value, places) =>
  numeral(value, { minimumFractionDigits: places, maximumFractionDigits: places });

/** With "and" before the last. @param {string[]} items */
export const allOf = (items) => intl(Intl.ListFormat).format(items);

/** With commas, and without the empty ones. @param {(string | false | null | undefined)[]} items */
export const inARow = (items) =>
  intl(Intl.ListFormat, { style: "narrow" }).format(items.flatMap((item) => item || []));

/** A message whose places may hold elements, in parts. @param {string} key @param {Record<string, Child>} places */
export function rich(key, places = {}) {
  const form = "count" in places && intl(Intl.PluralRules).select(Number(places.count));
  const message = form ? (messages[`${key}_${form}`] ?? messages[`${key}_other`]) : messages[key];
  const parts = message.split(/\{\{(\w+)\}\}/);
  return parts.map((part, index) => {
    const value = index % 2 ? places[part] : part;
    return typeof value === "number" ? numeral(value) : value;
  });
}

/** @param {string} key @param {Record<string, string | number>} [places] */
export const t = (key, places) => rich(key, places).join("");

/**
 * Which of the catalogues suits the first of these languages that any suits, and the locale for its
 * numbers and dates. So `de-CH` gets the German words, with Swiss numbers.
 * @param {readonly string[]} wanted @param {string[]} catalogues
 */
export function bestMatch(wanted, catalogues) {
  for (const tag of wanted.flatMap(understood)) {
    const { language, script, region } = tag.maximize();
    const alike = catalogues.filter((name) => {
      const offered = new Intl.Locale(name).maximize();
      return offered.language === language && offered.script === script;
    });
    const name = alike.find((one) => new Intl.Locale(one).maximize().region === region) ?? alike[0];
    if (name) return { name, locale: tag.baseName };
  }
  return { name: "en", locale: "en" };
}

/** Some browsers report a tag that is not valid, such as `en-US@posix`. @param {string} tag */
function understood(tag) {
  try {
    return [new Intl.Locale(tag)];
  } catch {
    return [];
  }
}
