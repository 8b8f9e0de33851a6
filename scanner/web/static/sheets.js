// The bar above a puzzle, and the two sheets that rise from below: the grids and pages, and what else can be done.

import { $, enable, html, isResting, onChoice, onUse, press, say, show } from "./dom.js";
import { pageMap } from "./photo.js";

let listed = {}; // the `scan` and the `grids` that are in the sheet

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog.menu")) sheet.close();
}

/** `commands` has `chooseGrid(index)`, `turnTo(page)`, `edit`, `adjust`, `another`, `save` and `download`. */
export function connectSheets(commands) {
  for (const sheet of document.querySelectorAll("dialog.menu")) {
    sheet.addEventListener("click", ({ target }) => ((target === sheet && !isResting()) || target.closest(".closes")) && sheet.close());
  }
  onUse($("more"), () => $("actions").showModal());
  onUse($("find"), () => $("finder").showModal());
  onUse($("link"), closeSheets);
  onChoice($("grids"), (index) => commands.chooseGrid(listed.grids[index].index));
  onUse($("previous-page"), () => commands.turnTo(listed.scan.page - 1));
  onUse($("next-page"), () => commands.turnTo(listed.scan.page + 1));
  $("page").addEventListener("change", () => {
    const page = Math.min(Math.max(Math.round($("page").value) || 1, 1), listed.scan.page_count);
    $("page").value = listed.scan.page;
    commands.turnTo(page);
  });
  for (const name of ["edit", "adjust", "another", "save", "download"]) {
    onUse($(name), () => {
      closeSheets();
      commands[name]();
    });
  }
}

export function renderSheets({ scan, grids, picture, record, view, latest, located }, savable) {
  const chosen = grids.findIndex(({ index }) => index === record.index);
  const [pages, several] = [scan.page_count > 1, grids.length > (chosen < 0 ? 0 : 1)];
  const which = chosen < 0 ? "choose a grid" : `grid ${chosen + 1} of ${grids.length}`;
  const place = [...(pages ? [`page ${scan.page} of ${scan.page_count}`] : []), ...(several ? [which] : [])].join(", ");
  say($("title"), latest?.found?.title ?? scan.grids[record.index]?.title ?? record.name);
  say($("place"), place.replace(/^./, (letter) => letter.toUpperCase()));
  show({ find: pages || several, title: !pages && !several, pages, another: picture && located });
  if (listed.scan !== scan || JSON.stringify(listed.grids) !== JSON.stringify(grids)) list((listed = { scan, grids }), picture);
  press($("grids"), (index) => Number(index) === chosen);

  const found = view?.found;
  enable($("edit"), latest?.found);
  enable($("adjust"), latest || !located);
  enable($("save"), savable);
  enable($("download"), found);
  enable($("link"), found?.url);
  show({ unsaved: found && !savable });
  $("link").href = found?.url ?? "";
}

function list({ scan, grids }, picture) {
  const item = ({ title, corners }, index) => {
    const name = html("span", {}, html("b", {}, `Grid ${index + 1}`), " ", title ?? "skipped");
    return html("button", { value: index, class: "closes" }, pageMap(picture, scan, corners), name);
  };
  $("grids").replaceChildren(...grids.map(item));
  $("page").value = scan.page;
  say($("page-count"), `of ${scan.page_count}`);
  enable($("previous-page"), scan.page > 1);
  enable($("next-page"), scan.page < scan.page_count);
}
