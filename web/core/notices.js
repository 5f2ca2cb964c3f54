// Messages for the user.

import { button, byId, h, rich } from "./dom.js";

/**
 * Shows a message in place of the last. A fault stays until it is dismissed. Returns the way to do so.
 * @param {string} text
 * @param {{ isFault?: boolean, action?: [string, () => unknown] }} [options]
 */
export function notify(text, { isFault = false, action } = {}) {
  const notice = h("div", { class: isFault ? "notice fault" : "notice" }, h("p", {}, ...rich(text)));
  const dismiss = () => notice.remove();
  if (action) {
    const act = () => {
      dismiss();
      action[1]();
    };
    notice.append(button(action[0], act, { class: "small" }));
  }
  notice.append(button("✕", dismiss, { class: "quiet small", "aria-label": "Dismiss" }));
  for (const old of byId("notices").querySelectorAll(isFault ? ".notice" : ".notice:not(.fault)"))
    old.remove();
  byId("notices").append(notice);
  if (!isFault) setTimeout(dismiss, action ? 15000 : 5000);
  return dismiss;
}

export function clearNotices() {
  for (const id of ["notices", "announcer"]) byId(id).replaceChildren();
}

/**
 * Speaks to screen readers only.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text.replaceAll("`", "");
}
