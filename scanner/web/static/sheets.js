// The bar above a puzzle, and the two sheets that rise from below: the grids and pages, and what else can be done.

import { $, enable, html, onChoice, onUse, press, say, show } from "./dom.js";
import { pageMap } from "./photo.js";

let listed = null; // the scan whose grids are in the sheet

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog.menu")) sheet.close();
}

/** `commands` has `chooseGrid(index)`, `turnTo(page)`, `edit`, `save` and `download`. */
export function connectSheets(commands) {
  for (const sheet of document.querySelectorAll("dialog.menu")) {
    sheet.addEventListener("click", ({ target }) => (target === sheet || target.closest(".closes")) && sheet.close());
  }
  onUse($("more"), () => $("actions").showModal());
  onUse($("find"), () => $("finder").showModal());
  onUse($("link"), closeSheets);
  onChoice($("grids"), (index) => commands.chooseGrid(Number(index)));
  onUse($("previous-page"), () => commands.turnTo(listed.page - 1));
  onUse($("next-page"), () => commands.turnTo(listed.page + 1));
  $("page").addEventListener("change", () => {
    const page = Math.min(Math.max(Math.round($("page").value) || 1, 1), listed.page_count);
    $("page").value = listed.page;
    commands.turnTo(page);
  });
  for (const name of ["edit", "save", "download"]) {
    onUse($(name), () => {
      closeSheets();
      commands[name]();
    });
  }
}

export function renderSheets({ scan, picture, record, view, latest }, savable) {
  const [pages, grids] = [scan.page_count > 1, scan.grids.length > 1];
  const place = [
    ...(pages ? [`Page ${scan.page} of ${scan.page_count}`] : []),
    ...(grids ? [`${pages ? "grid" : "Grid"} ${record.index + 1} of ${scan.grids.length}`] : []),
  ];
  say($("title"), latest?.title ?? scan.grids[record.index]?.title ?? record.name);
  say($("place"), place.join(", "));
  show({ find: pages || grids, title: !pages && !grids, pages });
  if (listed !== scan) list((listed = scan), picture);
  press($("grids"), (index) => Number(index) === record.index);

  const found = view?.found;
  enable($("edit"), view ? found : latest);
  enable($("save"), savable);
  enable($("download"), found);
  enable($("link"), found?.url);
  show({ unsaved: found && !savable });
  $("link").href = found?.url ?? "";
}

function list(scan, picture) {
  const item = ({ title, lattice }, index) => {
    const name = html("span", {}, html("b", {}, `Grid ${index + 1}`), " ", title ?? "skipped");
    return html("button", { value: index, class: "closes" }, pageMap(picture, scan, lattice), name);
  };
  $("grids").replaceChildren(...scan.grids.map(item));
  $("page").value = scan.page;
  say($("page-count"), `of ${scan.page_count}`);
  enable($("previous-page"), scan.page > 1);
  enable($("next-page"), scan.page < scan.page_count);
}
