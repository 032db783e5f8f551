import { element } from "../../../drawing/elements.js";
import { boot, label } from "../link/boot.js";
import { post } from "../link/requests.js";
import { icon } from "./icons.js";
import { toast } from "./toasts.js";

/**
 * A button for each other language, named in that language.
 * @param {string} look
 */
export function languageButtons(look) {
  const others = Object.entries(boot.languages).filter(([code]) => code !== boot.language);
  return others.map(([language, name]) => {
    const attributes = { class: look, type: "button", lang: language, "data-do": "language" };
    const button = element("button", attributes, icon("language"), name);
    button.onclick = () => postAndReload("/language", { language });
    return button;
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
