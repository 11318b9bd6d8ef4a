// Checks the page's catalogues against its code and each other. scripts/lint runs it.
// It takes the page's folder, and prints one line for each fault.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "acorn";
import { flattened } from "../api/mastermind_api/page/static/lib/language.js";

const PLURAL = /_(zero|one|two|few|many|other)$/;
// A capital and a small letter, or two words. A single small word may be a name in the code.
const WORDS = /\p{Lu}\p{Ll}|\p{L}[,.:]? +\p{L}/u;
const ANY_WORD = /\p{L}{2}/u;
// These hold no words for players: only HTTP's, and the names of colors and keys.
const EXEMPT = ["lib/api.js", "lib/stream.js", "lib/server-time.js", "lib/hues.js", "lib/icons.js"];
const FOR_THE_BROWSER = /^(querySelector(All)?|closest|matches|within|matchMedia|layout)$/;
// For each function that shows its arguments: the first of those, and the last.
const SHOWING = {
  html: [2],
  svg: [2],
  quiet: [0],
  unseen: [0],
  announce: [0],
  stack: [0],
  heading: [0],
  button: [0, 0],
  link: [1, 1],
  panel: [0, 0],
  field: [0, 0],
};
const SHOWN_ATTRIBUTES = ["aria-label", "title", "placeholder", "alt"];

const nameOf = (node) => node?.property?.name ?? node?.name ?? node?.value;
const placesIn = (message) => [...new Set(message.match(/(?<=\{\{)\w+(?=\}\})/g))].sort();

/** Every node, with those around it, the innermost first. */
function* walk(node, around = []) {
  yield [node, around];
  for (const child of Object.values(node).flat())
    if (typeof child?.type === "string") yield* walk(child, [node, ...around]);
}

/** Where a value ends up, past any choice or template that it is in. */
function useOf(node, around) {
  const passes = /^(TemplateLiteral|LogicalExpression|ConditionalExpression)$/;
  const at = around.findIndex((one) => !passes.test(one.type) && one.operator !== "+");
  return { value: around[at - 1] ?? node, user: around[at] };
}

function isWritten(text, node, around) {
  const { value, user } = useOf(node, around);
  if (user.type === "ImportDeclaration" || /^[!=]==$/.test(user.operator)) return false;
  if (user.type === "Property" && user.value === value) {
    if (nameOf(user.key) === "class") return false;
    if (SHOWN_ATTRIBUTES.includes(nameOf(user.key))) return ANY_WORD.test(text);
  }
  if (user.type === "CallExpression") {
    const [called, index] = [nameOf(user.callee), user.arguments.indexOf(value)];
    if (/^(t|rich)$/.test(called) || (FOR_THE_BROWSER.test(called) && index === 0)) return false;
    const [first, last = Infinity] = Object.hasOwn(SHOWING, called) ? SHOWING[called] : [];
    if (index >= first && index <= last) return ANY_WORD.test(text);
  }
  return WORDS.test(text) && !/^[a-z]+[A-Z]\w*$/.test(text);
}

/** Notes in `used` each key that the file asks for. */
function* faultsOfCode(file, source, english, used) {
  const lines = source.split("\n");
  const tree = parse(source, { ecmaVersion: "latest", sourceType: "module", locations: true });
  for (const [node, around] of walk(tree)) {
    const { line } = node.loc.start;
    const text = node.type === "TemplateElement" ? node.value.cooked : node.value;
    const isChecked = !EXEMPT.includes(file) && !lines[line - 1].includes("// Not shown");
    if (typeof text === "string" && isChecked && isWritten(text, node, around))
      yield `${file}:${line}: ${JSON.stringify(text)} belongs in the catalogue`;
    const asks = node.type === "CallExpression" && /^(t|rich)$/.test(node.callee.name);
    if (!asks || file === "lib/language.js") continue;
    const [{ value: key }, places] = node.arguments;
    const given = (places?.properties ?? []).map((place) => nameOf(place.key)).sort();
    const message = english[given.includes("count") ? `${key}_other` : key];
    used.add(key);
    if (message === undefined) yield `${file}:${line}: the message ${key} is missing`;
    else if (String(given) !== String(placesIn(message)))
      yield `${file}:${line}: ${key} has the places ${placesIn(message)}, but gets ${given}`;
  }
}

function* faultsOfCatalogue(name, messages, english) {
  const forms = new Intl.PluralRules(name).resolvedOptions().pluralCategories;
  const wanted = new Map();
  for (const [key, message] of Object.entries(english))
    if (!PLURAL.test(key)) wanted.set(key, message);
    else if (key.endsWith("_other"))
      for (const form of forms) wanted.set(key.replace(PLURAL, `_${form}`), message);
  for (const key of Object.keys(messages))
    if (!wanted.has(key)) yield `${name}.json: ${key} is unused`;
  for (const [key, model] of wanted) {
    // A form for one number alone may spell it out, as Arabic does for one and two.
    const needed = (text) => placesIn(text).filter((one) => one !== "count" || /_other$/.test(key));
    if (!messages[key]) yield `${name}.json: ${key} is missing`;
    else if (String(needed(messages[key])) !== String(needed(model)))
      yield `${name}.json: ${key} must have the places ${placesIn(model)}`;
  }
  if (!/^(ltr|rtl)$/.test(messages["language.direction"]))
    yield `${name}.json: language.direction must be ltr or rtl`;
}

export function* faultsOf(page) {
  const read = (...path) => readFileSync(join(page, ...path), "utf8");
  const catalogue = (file) => flattened(JSON.parse(read("static/languages", file)));
  const [english, used] = [catalogue("en.json"), new Set()];
  for (const file of readdirSync(join(page, "static"), { recursive: true }))
    if (file.endsWith(".js")) yield* faultsOfCode(file, read("static", file), english, used);
  for (const key of Object.keys(english))
    if (!used.has(key.replace(PLURAL, ""))) yield `en.json: ${key} is unused`;
  for (const file of readdirSync(join(page, "static/languages")))
    yield* faultsOfCatalogue(file.replace(".json", ""), catalogue(file), english);
  const body = read("index.html").split("<body>")[1];
  if (ANY_WORD.test(body.replace(/<noscript>.*<\/noscript>|<[^>]*>/gs, "")))
    yield "index.html: its words belong in the catalogue";
}

if (process.argv[2]) {
  const faults = [...faultsOf(process.argv[2])];
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.length ? 1 : 0;
}
