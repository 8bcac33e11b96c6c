// Notes when each prompt falls due, and when it is drawn.

const PROMPTS = ["look", "listening", "naming", "notice", "lesson"];
const AWAITING_CONTINUE = ["correction", "look", "notice", "paused"];
const SHORTEST_FEEDBACK_MS = 1000;

const drill = () => document.getElementById("drill");
const startTimer = setTimeout.bind(window);
let due = null;
let latestPlan = 0;
let lastFrameMs = 0;

function watchFrames() {
  lastFrameMs = performance.now();
  requestAnimationFrame(watchFrames);
}
watchFrames();

const startClip = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (at) {
  window.lastClip = { context: this.context, at };
  return startClip.call(this, at);
};

/** Follows a change to the page, made just now, through the frame that draws it. */
function timeFrame(dueMs, facts) {
  const drawn = { ...facts, first_frame: lastFrameMs < dueMs, built_ms: performance.now() - dueMs };
  requestAnimationFrame(() => {
    // A task posted from a frame runs once its layout and painting are done.
    const note = () => window.noteFrame({ ...drawn, painted_ms: performance.now() - dueMs });
    scheduler.postTask(note, { priority: "user-blocking" });
  });
}

/** The baseline: a timer that changes one word. */
function timeBareChange(afterMs) {
  const dueMs = performance.now() + afterMs;
  startTimer(() => {
    document.getElementById("undo").append(".");
    timeFrame(dueMs, { cause: "baseline", state: "", new_plan: false });
  }, afterMs);
}

window.setTimeout = (action, ms) => {
  if (drill()?.dataset.state === "feedback" && ms >= SHORTEST_FEEDBACK_MS) {
    due = { ms: performance.now() + ms, cause: "feedback" };
    timeBareChange(400 + Math.round(Math.random() * 200));
  }
  return startTimer(action, ms);
};

addEventListener(
  "click",
  (event) => {
    const continues = event.target.closest("#buttons button");
    if (continues && AWAITING_CONTINUE.includes(drill().dataset.state)) {
      due = { ms: event.timeStamp, cause: "continue" };
    }
  },
  { capture: true },
);

new MutationObserver(() => {
  const { state, question } = drill().dataset;
  if (!due || !PROMPTS.includes(state)) return;
  const plan = Number(question.split(":")[0]);
  timeFrame(due.ms, { cause: due.cause, state, new_plan: plan > latestPlan });
  latestPlan = Math.max(latestPlan, plan);
  due = null;
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
