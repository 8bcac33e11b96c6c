// Ties the audio clock to the wall clock from the audio thread, without getOutputTimestamp() or
// event.timeStamp, on which the app relies.

const WITNESS = `
registerProcessor("witness", class extends AudioWorkletProcessor {
  lastMs = 0;
  zeros = [];
  process() {
    const nowMs = Date.now();
    // A device buffer is rendered in one burst; only the first block of it is on time.
    // Date.now() rounds down, by half a millisecond on average.
    if (nowMs - this.lastMs > 3) this.zeros.push(nowMs + 0.5 - currentTime * 1000);
    this.lastMs = nowMs;
    if (this.zeros.length === 25) {
      this.port.postMessage(this.zeros.sort((a, b) => a - b)[12]);
      this.zeros = [];
    }
    return true;
  }
});`;

window.AudioContext = class extends AudioContext {
  constructor(options) {
    super(options);
    const source = URL.createObjectURL(new Blob([WITNESS], { type: "text/javascript" }));
    this.audioWorklet.addModule(source).then(() => {
      const witness = new AudioWorkletNode(this, "witness");
      witness.port.onmessage = ({ data }) => {
        window.audioZeroMs = data + this.outputLatency * 1000;
      };
      witness.connect(this.destination);
    });
  }
};

// The baseline: the obvious way to time a touch.
addEventListener(
  "pointerdown",
  () => {
    const clip = window.lastClip;
    window.naiveMs = clip && (clip.context.currentTime - clip.at) * 1000;
  },
  { capture: true },
);
