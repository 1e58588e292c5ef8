// Damage and kills, by kind of unit and by damage type.

import { find, make, whole } from "#dom";
import { NOBODY, css } from "#style";

/**
 * @template Row
 * @typedef {{ title: string, value: (row: Row) => number, bar?: boolean }} Column
 */

/** @type {Column<import("#footage").Account>[]} */
const DEALT = [
  { title: "Damage dealt", value: (row) => row.dealt, bar: true },
  { title: "Kills", value: (row) => row.kills, bar: true },
];

/**
 * @param {import("#footage").Data} data
 * @param {import("#style").Color[]} colors
 */
export function fillTables(data, colors) {
  /**
   * @template {import("#footage").Account} Row
   * @param {string} id
   * @param {Row[]} rows
   * @param {{ title: string, name: (row: Row) => string }} label
   * @param {Column<Row>[]} columns
   */
  function fill(id, rows, label, columns) {
    const titles = ["Faction", label.title, ...columns.map((column) => column.title)];
    const largest = columns.map((column) => rows.reduce((most, row) => Math.max(most, column.value(row)), 1));
    const body = make("tbody");
    for (const row of [...rows].sort((a, b) => (a.faction ?? 1e9) - (b.faction ?? 1e9) || b.dealt - a.dealt)) {
      const color = css(row.faction === null ? NOBODY : colors[row.faction]);
      const faction = make("td", row.faction === null ? "nobody" : data.factions[row.faction]);
      faction.style.color = color;
      const cells = columns.map((column, at) => {
        const cell = make("td", whole(column.value(row)));
        if (column.bar) {
          cell.className = "bar";
          const { style } = cell.appendChild(make("div"));
          [style.width, style.background] = [`${(100 * column.value(row)) / largest[at]}%`, color];
        }
        return cell;
      });
      body.append(make("tr", faction, make("td", label.name(row)), ...cells));
    }
    find(id, HTMLTableElement).append(make("thead", make("tr", ...titles.map((title) => make("th", title)))), body);
  }

  fill("by-kind", data.byKind, { title: "Unit", name: (row) => (row.kind === null ? "" : data.kinds[row.kind]) }, [
    { title: "Fielded", value: (row) => row.units },
    { title: "Lost", value: (row) => row.losses },
    { title: "Damage taken", value: (row) => row.taken },
    ...DEALT,
  ]);
  fill(
    "by-type",
    data.byType,
    { title: "Type", name: (row) => (row.type === null ? "not a hit" : data.damageTypes[row.type]) },
    DEALT,
  );
}
