/** Cards in the air, and the hand that comes from across the field. Only transforms move. */

import { el } from "../dom.js";

/** @import { Field } from "../field.js" */

const FLIGHT_MS = 420;
const RETURN_MS = 300;
export const REACH_MS = 150;
const HAND_MS = 750;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Flights {
  /** @type {Map<HTMLElement, Animation>} */
  #flown = new Map();

  /**
   * @param {HTMLElement} card
   * @param {number} dx With `dy`, its direction, of length about 1.
   * @param {number} dy
   */
  fly(card, dx, dy = 0) {
    if (this.#flown.has(card)) return;
    const far = Math.max(innerWidth, innerHeight) * 0.6;
    const [drift, spin] = [(Math.random() - 0.5) * 0.4, 120 + Math.random() * 300];
    const path = `translate(${dx * far}px, ${(dy + drift) * far}px) rotate(${dx * spin}deg)`;
    const frames = stillness.matches
      ? { opacity: [1, 0] }
      : { transform: ["none", path], opacity: [1, 1, 0] };
    const timing = { duration: FLIGHT_MS, easing: "cubic-bezier(.2,.6,.5,1)" };
    this.#flown.set(card, card.animate(frames, { ...timing, fill: "forwards" }));
  }

  /**
   * @param {HTMLElement} card
   * @param {number} dx
   */
  nudge(card, dx) {
    if (stillness.matches || this.#flown.has(card)) return;
    card.animate({ transform: ["none", `translateX(${dx * 15}%)`, "none"] }, RETURN_MS);
  }

  bringBack() {
    for (const flight of this.#flown.values()) {
      flight.effect?.updateTiming({ fill: "none" });
      flight.reverse();
    }
    this.#flown.clear();
  }
}

/**
 * The other player's hand, which lands on a card REACH_MS from now.
 * @param {Field} field
 * @param {HTMLElement} card
 */
export function reach(field, card) {
  const hand = el("span", { class: "far-hand", "aria-hidden": "true" });
  const [x, y] = [card.offsetLeft + card.offsetWidth / 2, card.offsetTop + card.offsetHeight / 2];
  const on = `translate(${x}px, ${y}px)`;
  const off = stillness.matches ? on : `translate(${field.element.clientWidth / 2}px, -20px)`;
  const lands = REACH_MS / HAND_MS;
  const frames = [
    { transform: off, opacity: 0 },
    { transform: on, opacity: stillness.matches ? 0 : 1, offset: lands * 0.99 },
    { transform: on, opacity: 1, offset: lands },
    { transform: on, opacity: 1, offset: 0.65 },
    { transform: off, opacity: 0 },
  ];
  field.element.append(hand);
  hand.animate(frames, HAND_MS).onfinish = () => hand.remove();
}
