// @ts-check
// Each sound, made from noise and tones. None is given what fell, so none can give it away.

/** @typedef {(audio: BaseAudioContext, at: number) => void} Sound */

/**
 * A level that jumps to `loudness` and dies away.
 * @param {BaseAudioContext} audio
 * @param {number} at
 * @param {number} seconds
 * @param {number} loudness
 */
function fading(audio, at, seconds, loudness) {
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(loudness, at);
  level.gain.setTargetAtTime(0, at, seconds / 6);
  level.connect(audio.destination);
  return level;
}

/**
 * @param {BaseAudioContext} audio
 * @param {number} at
 * @param {number} from Its pitch, which slides to `to`.
 * @param {number} to
 * @param {number} seconds
 * @param {number} loudness
 */
function tone(audio, at, from, to, seconds, loudness) {
  const source = new OscillatorNode(audio, { type: "triangle" });
  source.frequency.setValueAtTime(from, at);
  source.frequency.setTargetAtTime(to, at, seconds / 3);
  source.connect(fading(audio, at, seconds, loudness));
  source.start(at);
  source.stop(at + seconds);
}

/**
 * One hard thing striking another: a burst of noise, and a short ring under it.
 * @param {BaseAudioContext} audio
 * @param {number} at
 * @param {number} pitch
 * @param {number} seconds
 * @param {number} loudness
 */
function knock(audio, at, pitch, seconds, loudness) {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  source
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 2 * pitch, Q: 2 }))
    .connect(fading(audio, at, seconds, loudness));
  source.start(at);
  tone(audio, at, pitch, 0.9 * pitch, seconds, 0.6 * loudness);
}

/**
 * Bounces that come closer together and grow fainter, within the time that a throw tumbles.
 * @param {number} count
 * @param {number} pitch
 * @param {number} seconds For each.
 * @returns {Sound}
 */
function bouncing(count, pitch, seconds) {
  return (audio, at) => {
    for (let n = 0; n < count; n++) {
      const along = (n + 0.6 * Math.random()) / count;
      knock(audio, at + 0.45 * along ** 0.75, pitch * (0.8 + 0.4 * Math.random()), seconds, 0.45 * (1 - 0.7 * along));
    }
  };
}

/** @type {Record<string, Sound>} */
export const SOUNDS = {
  stick: bouncing(8, 620, 0.09),
  die: bouncing(11, 1150, 0.04),
  bone: bouncing(6, 1750, 0.03),
  coin: bouncing(4, 3000, 0.14),
  step: (audio, at) => knock(audio, at, 480, 0.06, 0.3),
  touch: (audio, at) => knock(audio, at, 1750, 0.03, 0.3),
  slap: (audio, at) => knock(audio, at, 260, 0.12, 0.6),
  catch: (audio, at) => knock(audio, at, 400, 0.08, 0.5),
  beat: (audio, at) => tone(audio, at, 330, 140, 0.16, 0.5),
  capture: (audio, at) => {
    knock(audio, at, 400, 0.1, 0.5);
    tone(audio, at + 0.05, 740, 220, 0.4, 0.3);
  },
  win: (audio, at) => {
    for (const [n, pitch] of [523, 659, 784, 1047].entries()) tone(audio, at + 0.12 * n, pitch, pitch, 0.6, 0.25);
  },
};
