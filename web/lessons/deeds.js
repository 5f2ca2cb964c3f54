// Ticks off what a step asks for, once the run on show has done it. A tick stays.

import { announce } from "../core/notices.js";
import { progressOf, record } from "../work/progress.js";

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../work/progress.js").Lesson} lesson
 * @param {number} step
 * @param {HTMLElement} body
 */
export function tickOffDeeds(app, lesson, step, body) {
  for (const element of body.querySelectorAll(".deed:not(.done)")) {
    const [deed, { deeds = [] }] = [element.getAttribute("data-deed") ?? "", progressOf(lesson)];
    const key = `${step} ${deed}`;
    if (!deeds.includes(key)) {
      if (!app.session.is_done(deed)) continue;
      record(lesson, { deeds: [...deeds, key] });
      announce(`Done: ${element.textContent}`);
    }
    element.classList.add("done");
    element.firstElementChild?.setAttribute("aria-label", "Done:");
  }
}
