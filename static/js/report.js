/** The report's Print button, which an empty report lacks. */

document.getElementById("print")?.addEventListener("click", () => window.print());
