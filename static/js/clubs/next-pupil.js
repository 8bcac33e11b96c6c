/** On a shared tablet, a pupil's last answers go up before the next pupil takes over. */

import { byId } from "../dom.js";
import { deliver } from "../outbox.js";

// What is not delivered by then stays on the tablet, and goes up at that pupil's next sign-in.
const PATIENCE_MS = 5000;

const form = /** @type {HTMLFormElement} */ (byId("next-pupil"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  form.querySelector("button")?.setAttribute("disabled", "");
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  await Promise.race([deliver().catch(() => {}), patience]);
  form.submit();
});
