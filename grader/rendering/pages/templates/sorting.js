"use strict";

const table = document.getElementById("students");
const headers = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const value = (row) => {
    const cell = row.cells[header.cellIndex];
    return cell.dataset.value ?? cell.textContent.trim();
  };
  const compare = header.classList.contains("number") ? (a, b) => a - b : collator.compare;
  const body = table.tBodies[0];
  const rows = [...body.rows].map((row) => [value(row), row]);
  // An empty cell is no zero: it comes last either way.
  rows.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b));
  body.replaceChildren();
  for (const [, row] of rows) body.append(row);
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

for (const header of headers) header.addEventListener("click", () => sortBy(header));
