/** The page's one audio context. */

const WAKE_MS = 500;
const KEEP_AWAKE_GAIN = 0.0002;

/** @type {AudioContext | undefined} */
let context;

export function speaker() {
  if (context) return context;
  // Otherwise an iPhone's silent switch mutes Web Audio, with no error.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "playback";
  context = new AudioContext({ latencyHint: "interactive" });
  // A Bluetooth speaker sleeps through true silence, and swallows the first sound on waking.
  const hum = new OscillatorNode(context, { frequency: 30 });
  hum.connect(new GainNode(context, { gain: KEEP_AWAKE_GAIN })).connect(context.destination);
  hum.start();
  return context;
}

/** Whether sound can play. Most browsers allow it only from a tap or a key press. */
export async function wakeSpeaker() {
  const waking = speaker()
    .resume()
    .catch(() => {});
  await Promise.race([waking, new Promise((resolve) => setTimeout(resolve, WAKE_MS))]);
  return speaker().state === "running";
}

/**
 * A short tone.
 * @param {number} at On the audio clock.
 * @param {number} seconds
 */
export function beep(at, seconds) {
  const tone = new OscillatorNode(speaker(), { frequency: 880 });
  const volume = new GainNode(speaker());
  volume.gain.setValueAtTime(0.35, at).exponentialRampToValueAtTime(0.001, at + seconds);
  tone.connect(volume).connect(speaker().destination);
  tone.start(at);
  tone.stop(at + seconds);
}
