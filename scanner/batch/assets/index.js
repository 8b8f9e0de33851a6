const MARGIN = 0.25; // cells around both pictures
const AT_A_TIME = 40; // entries that are drawn when the end of the page comes near
const BARE = /^[\p{L}\p{N}_/:.-]+$/u; // what sh, fish, cmd and PowerShell all take as it is
const QUOTABLE = /^[\p{L}\p{N}_/:. ,+=@~#&()'[\]-]+$/u; // and what they all do within double quotes
const PICTURES = ["The grid as scanned", "The grid as read", "The printed answer"];
const LINKS = ["Play", "Answer", "Puzzle file"];

const form = document.getElementById("filters");
const main = document.querySelector("main");
const entries = JSON.parse(document.getElementById("entries").textContent);
const folder = folderWord();
let ordered = entries;
let shown = [];

/** This page's folder as a word that is safe in every shell. It is not in the file, which may be passed on. */
function folderWord() {
  if (location.protocol !== "file:" || location.host) return ".";
  try {
    const path = decodeURIComponent(new URL(".", location).pathname).replace(/^\/(?=\w:)|(?<=.)\/$/g, "");
    return BARE.test(path) ? path : QUOTABLE.test(path) ? `"${path}"` : ".";
  } catch {
    return "."; // Its name is not text.
  }
}

function tag(name, attributes, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) if (value) element.setAttribute(key, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const apart = (text) => text && tag("bdi", {}, text);
const joined = (parts, between) => parts.filter(Boolean).flatMap((part, at) => (at ? [between, part] : [part]));

function figures({ pictures, rings = [], rows, cols, printed }) {
  const share = (place, count) => `${(100 * (place + 0.5 + MARGIN)) / (count + 2 * MARGIN)}%`;
  const ring = ([kind, row, col]) => tag("i", { class: kind, style: `top:${share(row, rows)};left:${share(col, cols)}` });
  const turn = Object.keys(printed?.turn ?? {}).filter((name) => printed.turn[name]).join(" ");
  const image = (src, at) => tag("img", { loading: "lazy", alt: PICTURES[at], src, class: at === 2 && `answer ${turn}` });
  return pictures.map((src, at) => src && tag("figure", {}, image(src, at), rings.map(ring)));
}

/** The caption stands in where no part of it was understood. */
function label({ facts: { number, author, difficulty, rating }, caption }) {
  const quoted = caption && !(number || author || difficulty) && tag("q", {}, apart(caption));
  const parts = joined([quoted, ...[author && `by ${author}`, difficulty, rating && `our rating: ${rating}`].map(apart)], " · ");
  return parts.length && tag("p", { class: "label" }, parts);
}

function tags({ verdict, duplicate_of: original, printed, answer_to: puzzle }) {
  const link = (id, words, kind = "") => id && tag("a", { class: `tag ${kind}`, href: `#${id}` }, words);
  return [
    verdict && verdict !== "rejected" && tag("span", { class: "tag" }, verdict),
    link(original, `duplicate of ${original}`),
    link(printed?.id, `answer ${printed?.word}`, printed?.word),
    link(puzzle, `answer to ${puzzle}`),
  ];
}

function article(entry) {
  const { group, facts, source, title, remarks = [], pages, paged } = entry;
  const status = tag("span", { class: "status" }, entry.status ?? group);
  const said = remarks.map((remark) => tag("p", {}, remark));
  if (!title) {
    const page = ([number, src]) => tag("li", {}, src && tag("img", { loading: "lazy", alt: "The page", src }), paged && `page ${number}`);
    const about = [tag("h2", {}, status, " ", apart(source)), ...said, pages && tag("ul", { class: "pages" }, pages.map(page))];
    return tag("article", { "data-status": group }, tag("div", { class: "facts" }, about));
  }
  const links = joined(entry.links.map((href, at) => href && tag("a", { href }, LINKS[at])), " ");
  const command = tag("code", {}, `shadescan correct ${folder} ${facts.id} ${entry.flags}`);
  const about = [
    tag("h2", {}, status, " ", joined([apart(facts.number && `No. ${facts.number}`), title], " · ")),
    label(entry),
    tag("p", { class: "source" }, joined([apart(source), ...tags(entry)], " ")),
    ...said,
    links.length && tag("p", { class: "links" }, links),
    tag("p", { class: "command" }, command, tag("button", { type: "button" }, "Copy")),
  ];
  const attributes = { "data-status": group, style: `--rows:${entry.rows};--cols:${entry.cols}`, id: entry.duplicate_of !== facts.id && facts.id };
  return tag("article", attributes, tag("div", { class: "pair" }, figures(entry)), tag("div", { class: "facts" }, about));
}

const nearEnd = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && drawMore(), { rootMargin: "2000px" });

function drawMore(count = AT_A_TIME) {
  nearEnd.disconnect();
  for (const entry of shown.slice(main.children.length, main.children.length + count)) main.append(article(entry));
  if (main.children.length < shown.length) nearEnd.observe(main.lastElementChild);
}

function filter() {
  const status = form.querySelector("input:checked").value;
  const matches = matcher(form.elements.words.value);
  shown = ordered.filter(({ group, facts }) => (!status || group === status) && matches(facts));
  main.replaceChildren();
  drawMore();
  document.getElementById("nothing").hidden = shown.length > 0;
}

function sort() {
  const order = form.elements.order.value;
  const compare = comparer(order);
  ordered = order ? entries.toSorted((a, b) => compare(a.facts, b.facts)) : entries;
  filter();
}

/** Bring an entry onto the page, by a search if it is filtered out or far down. */
function reach(id) {
  if (!id || document.getElementById(id)) return;
  form.elements.status.value = "";
  form.elements.words.value = id;
  filter();
}

async function copy(button) {
  const command = button.previousElementSibling;
  getSelection().selectAllChildren(command); // for Ctrl-C, should the browser refuse
  await navigator.clipboard.writeText(command.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function nameCell({ target, offsetX, offsetY }) {
  const style = target.closest("article").style;
  const place = (share, side) => {
    const count = Number(style.getPropertyValue(side));
    return Math.min(count, Math.max(1, Math.ceil(share * (count + 2 * MARGIN) - MARGIN)));
  };
  target.title = `r${place(offsetY / target.height, "--rows")}c${place(offsetX / target.width, "--cols")}`;
}

document.getElementById("folder").textContent = folder;
document.getElementById("where").hidden = folder !== ".";
form.addEventListener("input", ({ target }) => (target.name === "order" ? sort() : filter()));
form.addEventListener("submit", (event) => event.preventDefault());
sort();
reach(location.hash.slice(1));
addEventListener("pageshow", ({ persisted }) => {
  const { words, status, order } = form.elements;
  if (!persisted && (words.value || status.value || order.value)) sort(); // A reload may bring the choices back.
});
addEventListener("mousemove", (event) => event.target.matches?.("figure img:not([class])") && nameCell(event));
addEventListener("click", ({ target }) => {
  if (target.matches(".command button")) copy(target);
  if (target.matches("a.tag")) reach(target.hash.slice(1));
});
