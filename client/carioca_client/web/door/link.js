// Trades a one-time link's token for the guest's cookie.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const outcome = byId("outcome");

/** @param {boolean} change whether this browser may stop being whoever it is now */
async function follow(change) {
  try {
    const response = await fetch("/link", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ token: location.hash.slice(1), change }),
    });
    if (response.ok) return location.replace("/");
    const { code, message } = await response.json();
    const isAQuestion = code === "someone_else";
    outcome.textContent = message;
    byId("question").hidden = !isAQuestion;
    byId("start").hidden = isAQuestion;
  } catch {
    outcome.textContent = outcome.dataset.unreachable ?? "";
  }
}

addEventListener("hashchange", () => location.reload());
byId("change").onclick = (event) => {
  event.preventDefault();
  follow(true);
};
follow(false);
