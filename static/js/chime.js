// @ts-check
// This script plays two notes when the player's turn begins.
import { isOn } from "./preferences.js";

const NOTES = [
  { pitch: 660, delay: 0 },
  { pitch: 990, delay: 0.14 },
];
const RINGS_MS = 900;

/** @type {AudioContext | undefined} */
let audio;

/**
 * An iPhone's silent switch mutes all audio but "playback". That type also stops music, so it is set only while
 * ringing.
 * @param {string} type
 */
function soundAs(type) {
  if (navigator.audioSession) navigator.audioSession.type = type;
}

export function chime() {
  if (!audio || !isOn("chime")) return;
  soundAs("playback");
  audio.resume();
  for (const { pitch, delay } of NOTES) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start, 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
  setTimeout(soundAs, RINGS_MS, "auto");
}

// Browsers allow sound only once a tap has asked for it.
document.addEventListener("click", ({ target }) => {
  if (!isOn("chime")) return;
  audio ??= new AudioContext();
  audio.resume();
  if (target instanceof Element && target.closest('[data-setting="chime"]')) chime();
});
