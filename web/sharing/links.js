// The address that links go under, and what they hold.

import { load } from "../core/storage.js";
import { meta } from "./page-copy.js";
import { copy } from "./transfer.js";

export const NO_ADDRESS =
  " This page has no public address, so the link starts at #. Paste it into Open on any copy.";

/** The address that the instructor has set for links. */
export const chosenBase = () => String(load("base") || meta("base").content);

/** A local path or a host's query string is nobody else's business, so neither goes into a link. */
export function linkBase() {
  return chosenBase() || (/^https?:/.test(location.href) ? location.href.split(/[?#]/)[0] : "");
}

/**
 * What a link holds besides the scenario. It opens on the experiment only if it is made there.
 * @param {import("../core/app.js").App} app
 * @param {import("../work/doc.js").Doc} doc
 */
export function sharedContents({ view }, { lesson, experiment }) {
  return {
    lesson: lesson?.source,
    experiment: view === "experiments" ? experiment : undefined,
    compare: true,
  };
}

/** @param {string} link */
export function copyLink(link) {
  copy("Link", link, link.startsWith("#") ? NO_ADDRESS : "");
}
