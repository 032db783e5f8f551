// A service worker that only brings the game forward when its notification is tapped.
// It answers no request and keeps nothing.

const worker = /** @type {any} */ (self);

async function showTheGame() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const game = pages.find((/** @type {any} */ page) => new URL(page.url).pathname === "/");
  await (game ? game.focus() : worker.clients.openWindow("/"));
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showTheGame());
});
