// Carries a one-time link's token onward, and skips this page once the warning has been passed.

import { staysHere } from "./in_app.js";

staysHere();

for (const link of document.querySelectorAll("a.onward")) {
  if (link instanceof HTMLAnchorElement) link.hash = location.hash;
}

const onward = document.getElementById("continue");
if (onward instanceof HTMLAnchorElement && onward.dataset.probe) {
  fetch(onward.dataset.probe, { mode: "no-cors" }).then(
    () => location.replace(onward.href),
    () => undefined, // the browser does not accept the certificate yet
  );
}
