/** Shows only the fields that the current choices call for. `data-when` reads "name=one|other". */

import { byId } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (byId("assignment"));

function showWhatApplies() {
  for (const part of form.querySelectorAll("[data-when]")) {
    const [name, values] = (part.getAttribute("data-when") ?? "").split("=");
    const choice = /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
    const applies = !choice.disabled && values.split("|").includes(choice.value);
    part.toggleAttribute("hidden", !applies);
    // A hidden field must not stop the form with a complaint that nobody can see.
    for (const field of part.querySelectorAll("input, select"))
      field.toggleAttribute("disabled", !applies);
  }
}

form.addEventListener("change", showWhatApplies);
showWhatApplies();
