// Running a class's tournament: its table, who beat whom, and any match to watch.

import { button, byId, fill, h, onClick, option, styled } from "../core/dom.js";
import { blockView, scrolling } from "../core/table.js";
import { download } from "../sharing/transfer.js";
import { watch } from "../work/desk.js";
import { mountClassForm } from "./class-form.js";

/** @import { CrossTable, Game, League } from "../generated/wasm.js" */

/**
 * Returns the way to list the tournaments afresh.
 * @param {import("../core/app.js").App} app
 */
export function mountLeague(app) {
  const hiding = byId("league-hide", "input");
  /** The two whose matches are listed, by their places. */
  let pair = [0, 1];

  /**
   * @param {import("comlink").Remote<League>} league
   * @param {CrossTable} grid
   */
  const meetings = (league, grid) => {
    const games = h("ul", { class: "games", "aria-label": "Matches" });
    const menus = ["One entry", "The other"].map((label) =>
      h(
        "select",
        { "aria-label": label },
        ...grid.names.map((name, place) => option(String(place), `${grid.ranks[place]}. ${name}`)),
      ),
    );
    const choose = async (/** @type {number[]} */ places) => {
      pair = places;
      for (const [index, menu] of menus.entries()) menu.selectedIndex = pair[index];
      fill(games, []);
      const played = await league.games(pair[0], pair[1], hiding.checked);
      fill(
        games,
        played.length > 0 ? played.map(gameView) : [h("li", { class: "note" }, "These two did not meet.")],
      );
    };
    for (const menu of menus)
      menu.addEventListener("change", () => choose(menus.map((it) => it.selectedIndex)));
    choose(pair);
    const onCell = async (/** @type {number[]} */ places) => {
      await choose(places);
      games.scrollIntoView({ block: "nearest" });
    };
    const extent =
      grid.points.length < grid.names.length ? ` The first ${grid.points.length} are shown.` : "";
    return [
      h("h2", {}, "Who beat whom"),
      h(
        "p",
        { class: "note" },
        `The share of the points that each row took from each column. Click one for its matches.${extent}`,
      ),
      scrolling(gridView(grid, onCell), "Who beat whom"),
      h("h2", {}, "Matches"),
      h("div", { class: "row wrap" }, menus[0], "against", menus[1]),
      games,
    ];
  };

  const gameView = (/** @type {Game} */ { seed, seats, names, scores, link }) => {
    const sides = names.map((name, seat) => `${name} as ${seats[seat]}`);
    const open = () => watch(app, link, `a match on seed ${seed}`, undefined, sides.join(" against "));
    const score = scores.map((it) => it ?? "none").join(" – ");
    return h(
      "li",
      {},
      button("Watch", open, { class: "small" }),
      h("span", {}, `Seed ${seed}: ${sides[0]} `, h("strong", {}, score), ` ${sides[1]}`),
    );
  };

  const { refresh, render, withResults } = mountClassForm(app, "league", "tournament", {
    read(services, lesson, list, seed) {
      pair = [0, 1];
      return services.league(lesson, list, seed, byId("league-opponents", "input").checked);
    },
    async view(league, isBusy) {
      if (isBusy) return [];
      const [blocks, grid] = await Promise.all([league.report(hiding.checked), league.grid(hiding.checked)]);
      const table = blocks.map((block) => blockView(block, "League"));
      return grid.names.length > 1 ? [...table, ...meetings(league, grid)] : table;
    },
    showTools(league, isBusy) {
      byId("league-csv").hidden = isBusy || !league;
      // The list has the names too.
      byId("league").classList.toggle("projected", hiding.checked && Boolean(league));
    },
  });
  onClick("league-csv", () =>
    withResults(async (league) => download("league.csv", await league.csv(hiding.checked))),
  );
  hiding.addEventListener("change", () => {
    // No name may stay on show while the table is made again.
    fill(byId("league-report"), []);
    if (hiding.checked && app.viewing?.caption) {
      app.viewing.caption = undefined;
      app.emit("changed");
    }
    render();
  });
  return refresh;
}

/**
 * The menus under it reach the same matches by keyboard.
 * @param {CrossTable} grid
 * @param {(places: number[]) => void} onCell
 */
function gridView({ ranks, names, points }, onCell) {
  const cell = (/** @type {number | undefined} */ share, /** @type {number[]} */ places) => {
    if (share === undefined) return h("td");
    const element = h(
      "td",
      {
        class: share < 50 ? "behind" : "ahead",
        title: places.map((place) => names[place]).join(" against "),
      },
      String(Math.round(share)),
    );
    element.addEventListener("click", () => onCell(places));
    return styled(element, { strength: `${Math.abs(share - 50)}%` });
  };
  const head = points.map((_, place) => h("th", { scope: "col", title: names[place] }, String(ranks[place])));
  const rows = points.map((shares, row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, `${ranks[row]}. ${names[row]}`),
      ...shares.map((share, column) => cell(share, [row, column])),
    ),
  );
  return h(
    "table",
    { class: "grid" },
    h("thead", {}, h("tr", {}, h("td"), ...head)),
    h("tbody", {}, ...rows),
  );
}
