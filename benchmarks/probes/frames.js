// Notes when each frame begins, and when a field is dealt.

const frames = [];
function watchFrames(at) {
  frames.push(at);
  requestAnimationFrame(watchFrames);
}
requestAnimationFrame(watchFrames);

new MutationObserver((_, observer) => {
  if (!document.querySelector(".field")) return;
  window.dealtAt = performance.now();
  observer.disconnect();
}).observe(document, { subtree: true, childList: true });

/** The gaps between frames, from the last one before `fromMs` to the first after `toMs`. */
window.frameGaps = async (fromMs, toMs) => {
  while (frames.at(-1) < toMs) await new Promise((done) => setTimeout(done, 200));
  const first = frames.findLastIndex((at) => at <= fromMs);
  const last = frames.findIndex((at) => at >= toMs);
  return frames.slice(first + 1, last + 1).map((at, index) => at - frames[first + index]);
};

/** The baseline: as many plain boxes as there are cards, put on a page and moved. */
window.movePlainBoxes = (count, ms) => {
  for (let index = 0; index < count; index += 1) {
    const box = document.body.appendChild(document.createElement("div"));
    const place = `left: ${(index % 10) * 60}px; top: ${Math.floor(index / 10) * 70}px`;
    box.style.cssText = `position: fixed; width: 44px; height: 60px; background: green; ${place}`;
    box.animate({ transform: ["none", "translateX(200px)"] }, ms);
  }
};

// So that the benchmark can tell that its strokes did send every card flying.
window.flown = new Set();
const animate = Element.prototype.animate;
Element.prototype.animate = function (keyframes, timing) {
  if (timing.fill === "forwards") flown.add(this);
  return animate.call(this, keyframes, timing);
};
