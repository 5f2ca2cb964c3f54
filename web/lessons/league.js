// Running a class's tournament: its table, who beat whom, and any match to watch.

import { button, byId, fill, h, onClick, option, rich, styled } from "../core/dom.js";
import { tableView } from "../core/table.js";
import { Pool } from "../experiments/pool.js";
import { League } from "../generated/wasm.js";
import { download } from "../sharing/transfer.js";
import { watch } from "../work/desk.js";
import { mountClassForm } from "./class-form.js";

/** @import { Game, Grid } from "../generated/wasm.js" */

/**
 * Returns the way to list the tournaments afresh.
 * @param {import("../core/app.js").App} app
 */
export function mountLeague(app) {
  const [host, hiding] = [byId("league-report"), byId("league-hide", "input")];
  const intro = [...host.children];
  const pool = new Pool(byId("league-progress"), "matches");
  /** @type {League | undefined} */
  let league;
  /** The two whose matches are listed, by their places. */
  let pair = [0, 1];

  const render = () => {
    byId("cancel-league").hidden = !pool.isBusy;
    byId("league-csv").hidden = pool.isBusy || !league;
    // The list has the names too.
    byId("league").classList.toggle("projected", hiding.checked && Boolean(league));
    if (!league || pool.isBusy) return fill(host, league ? [] : intro);
    const blocks = league
      .report(hiding.checked)
      .map(({ kind, value }) =>
        kind === "table" ? tableView(value, "Table: League") : h("p", {}, ...rich(String(value))),
      );
    const grid = league.grid(hiding.checked);
    fill(host, [...blocks, ...(grid.names.length > 1 ? meetings(grid) : [])]);
  };

  const meetings = (/** @type {Grid} */ grid) => {
    const games = h("ul", { class: "games", "aria-label": "Matches" });
    const menus = ["One entry", "The other"].map((label) =>
      h(
        "select",
        { "aria-label": label },
        ...grid.names.map((name, place) => option(String(place), `${grid.ranks[place]}. ${name}`)),
      ),
    );
    const choose = (/** @type {number[]} */ places) => {
      pair = places;
      for (const [index, menu] of menus.entries()) menu.selectedIndex = pair[index];
      const played = league?.games(pair[0], pair[1], hiding.checked) ?? [];
      fill(
        games,
        played.length > 0 ? played.map(gameView) : [h("li", { class: "note" }, "These two did not meet.")],
      );
    };
    for (const menu of menus)
      menu.addEventListener("change", () => choose(menus.map((it) => it.selectedIndex)));
    choose(pair);
    const onCell = (/** @type {number[]} */ places) => {
      choose(places);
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
      h(
        "div",
        { class: "table", tabindex: 0, role: "group", "aria-label": "Table: Who beat whom" },
        gridView(grid, onCell),
      ),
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

  const outdate = () => {
    pool.abandon();
    league?.free();
    league = undefined;
    fill(byId("league-progress"), []);
    render();
  };
  const { attempt, refresh, read } = mountClassForm(app, "league", "tournament", outdate);
  const start = () => {
    const next = new League(...read(), byId("league-opponents", "input").checked);
    outdate();
    [league, pair] = [next, [0, 1]];
    pool.run(league, render);
    render();
    byId("league-progress").scrollIntoView({ block: "nearest" });
  };
  onClick("start-league", () => attempt(start));
  onClick("cancel-league", () => pool.cancel("Cancelled."));
  onClick("league-csv", () => league && download("league.csv", league.csv(hiding.checked)));
  hiding.addEventListener("change", render);
  app.on("crashed", () => {
    league = undefined;
    outdate();
  });
  return refresh;
}

/**
 * The menus under it reach the same matches by keyboard.
 * @param {Grid} grid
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
