// The page's one sound.

const NOTES_HZ = [523, 659, 784];
const NOTE_SECONDS = 0.14;

/** @type {AudioContext | null} */
let audio = null;

/** Safari plays sound only if this has run during a click or a key press. */
export function prepareSound() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

/** @param {import("../lib/store.js").Store} store */
export function chime(store) {
  if (store.recall("muted")) return;
  const context = prepareSound();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = context.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}
