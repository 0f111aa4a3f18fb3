// @ts-check
// Calls made aloud, in the page's language.
import { preferences } from "../lib/preferences.js";

/** @type {Record<string, string[]>} The voices to look for, best first. */
const REGIONS = { "zh-hans": ["zh-cn", "zh"], "zh-hant": ["zh-tw", "zh-hk", "zh"], en: ["en"] };
const speech = window.speechSynthesis;

/** Only the device's own, since any other would send the words to its maker. */
function findVoice() {
  const voices = speech.getVoices().filter((voice) => voice.localService);
  const speaking = (/** @type {string} */ region) =>
    voices.find((voice) => voice.lang.toLowerCase().replace("_", "-").startsWith(region));
  return REGIONS[document.documentElement.lang].map(speaking).find(Boolean);
}

/** @param {string} words */
export function say(words) {
  const voice = speech && preferences.sound && preferences.voice && !document.hidden && findVoice();
  if (voice) speech.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: 1.15 }));
}

// Voices load once they have been asked for, and iOS speaks only after a tap has made it speak.
speech?.getVoices();
addEventListener("touchend", () => say(""), { once: true });
