import { boot, label } from "../link/boot.js";
import { post } from "../link/requests.js";
import { button } from "./buttons.js";
import { icon } from "./icons.js";
import { toast } from "./toasts.js";

/** A button for each other language, named in that language. */
export function languageButtons() {
  const others = Object.entries(boot.languages).filter(([code]) => code !== boot.language);
  return others.map(([language, name]) => {
    const change = () => postAndReload("/language", { language });
    const made = button("language", "button", change, icon("language"), name);
    made.lang = language;
    return made;
  });
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function postAndReload(path, body = {}) {
  const refusal = await post(path, body).catch(() => ({ message: label("unreachable") }));
  if (refusal) toast("refusal", refusal.message);
  else location.reload();
}
