// @ts-check
// Short sounds, made on the spot: there is nothing to download.
import { preferences } from "../lib/preferences.js";

/** @type {Record<string, [notesHertz: number[], gapSeconds: number, ringSeconds: number]>} */
const SOUNDS = {
  turn: [[660, 880], 0.11, 0.18],
  deal: [[310, 330, 310, 330, 310], 0.07, 0.04],
  chips: [[1900, 2300, 2100], 0.06, 0.05],
  big: [[523, 659, 784, 1047, 1319], 0.09, 0.35],
  chat: [[990], 0, 0.08],
};
/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the page has been touched.
for (const type of ["click", "keydown", "touchend"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

export function play(/** @type {string} */ name) {
  if (!audio || !preferences.sound) return;
  const [notes, gap, ring] = SOUNDS[name];
  notes.forEach((frequency, i) => {
    const at = audio.currentTime + i * gap;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + ring);
  });
}
