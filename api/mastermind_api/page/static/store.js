// What survives a reload. Where storage is blocked, it lasts as long as the page.

const PREFIX = `mastermind:${new URL("..", import.meta.url).pathname}`;
const inMemory = new Map();

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? inMemory.get(name) ?? null;
  } catch {
    return inMemory.get(name) ?? null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    inMemory.set(name, value);
  }
}
