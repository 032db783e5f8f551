// Trades the secret after # for a cookie, and goes on to the game.

import { staysHere } from "./in_app.js";

const outcomes = /** @type {HTMLElement} */ (document.getElementById("outcomes"));

/** @param {string} id */
function show(id) {
  for (const line of outcomes.querySelectorAll("p")) line.hidden = line.id !== id;
}

async function trade() {
  // A link that was pasted in a sentence may have brought its full stop along.
  const [secret] = /\w+/.exec(location.hash) ?? [];
  // After /link comes the token for a seat, which is of no use before the invitation.
  if (!secret || location.pathname === "/link") return show("missing");
  const response = await fetch(outcomes.dataset.path ?? "", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ secret }),
  });
  if (response.ok) location.replace("/");
  else show(response.status === 403 ? "refused" : "unreachable");
}

addEventListener("hashchange", () => location.reload());
staysHere()
  .then(trade)
  .catch(() => show("unreachable"));
