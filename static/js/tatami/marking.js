/** Marking a real match: choose a brush, then touch the cards. Each card holds its own mark. */

import { byId, el, fill } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (byId("marking"));
const cards = [...form.querySelectorAll(".fuda")];
const zoneButton = byId("pick-zone");
const zonePrompt = zoneButton.textContent;

/** @param {string} name */
const chosen = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name)).value;
/** @param {Element} card Its value is "verdict", "verdict:place" or empty. */
const markOf = (card) => /** @type {HTMLInputElement} */ (card.querySelector("input"));

/**
 * @param {string} name
 * @param {string} value
 */
function radio(name, value) {
  return form.querySelector(`input[name=${name}][value="${CSS.escape(value)}"]`);
}

/** @param {Element} card */
function draw(card) {
  const [verdict, place] = markOf(card).value.split(":");
  const brush = radio("brush", verdict);
  card.setAttribute("data-verdict", verdict);
  card.setAttribute("aria-pressed", String(Boolean(brush)));
  fill(
    /** @type {Element} */ (card.querySelector(".verdict")),
    brush && el("b", { "aria-hidden": "true" }, brush.getAttribute("data-label")),
    brush &&
      el("span", { class: "unseen" }, brush.nextElementSibling?.nextElementSibling?.textContent),
    place && radio("place", place)?.getAttribute("data-label"),
  );
}

function count() {
  for (const total of form.querySelectorAll("output")) {
    const verdict = total.id.replace("count-", "");
    total.value = String(form.querySelectorAll(`.fuda[data-verdict=${verdict}]`).length || "");
  }
}

/**
 * @param {Element[]} touched
 * @param {string} mark
 */
function paint(touched, mark) {
  for (const card of touched) {
    markOf(card).value = mark;
    draw(card);
  }
  count();
}

/** @param {Element} card Touched again with the same brush, it is cleared. */
function touch(card) {
  // Nobody wins or loses a dead card, so it needs no change of brush.
  const verdict = card.closest("#dead") ? "fault" : chosen("brush");
  const mark = verdict === "fault" || !chosen("place") ? verdict : `${verdict}:${chosen("place")}`;
  paint([card], markOf(card).value === mark ? "" : mark);
}

/** @param {boolean} open */
function showZones(open) {
  byId("zones").hidden = !open;
  zoneButton.setAttribute("aria-expanded", String(open));
}

function showBrush() {
  const zone = byId("zones").querySelector(":checked");
  zoneButton.textContent = zone?.getAttribute("data-label") ?? zonePrompt;
  zoneButton.classList.toggle("chosen", Boolean(zone));
  byId("places").classList.toggle("unused", chosen("brush") === "fault");
}

function arrange() {
  for (const mat of form.querySelectorAll("[data-order]")) {
    const shown = mat.getAttribute("data-order") === chosen("order");
    mat.toggleAttribute("hidden", !shown);
    for (const group of shown ? mat.querySelectorAll("[data-cards]") : []) {
      const ids = group.getAttribute("data-cards")?.match(/\d+/g) ?? [];
      group.append(...ids.map((id) => byId(`card-${id}`)));
    }
  }
}

for (const card of cards) {
  draw(card);
  card.addEventListener("click", () => touch(card));
}
document.getElementById("rest")?.addEventListener("click", () => {
  const unmarked = cards.filter((card) => !markOf(card).value && !card.closest("#dead"));
  paint(unmarked, "lost");
});
form.querySelector(".orders")?.addEventListener("change", arrange);
form.querySelector(".brushes")?.addEventListener("change", showBrush);
zoneButton.addEventListener("click", () => showZones(byId("zones").hidden === true));
byId("places").addEventListener("click", (event) => {
  // Arrow keys click too, with no detail, and must be able to pass through the zones.
  if (event.detail && event.target !== zoneButton) showZones(false);
});
if (form.querySelector("#dead [data-verdict=fault]")) byId("dead").setAttribute("open", "");
showBrush();
count();
