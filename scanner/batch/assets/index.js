const MARGIN = 0.25; // cells around both pictures
const form = document.getElementById("filters");
const entries = [...document.querySelectorAll("article")].map((article) => ({
  article,
  facts: JSON.parse(article.dataset.facts),
}));

function filter() {
  const status = form.querySelector("input:checked").value;
  const matches = matcher(form.elements.words.value);
  for (const { article, facts } of entries) {
    article.hidden = !((!status || article.dataset.status === status) && matches(facts));
  }
  document.getElementById("nothing").hidden = entries.some(({ article }) => !article.hidden);
}

function sort() {
  const compare = comparer(form.elements.order.value);
  const main = document.querySelector("main");
  for (const { article } of entries.toSorted((a, b) => compare(a.facts, b.facts))) main.append(article);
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

form.addEventListener("input", ({ target }) => (target.name === "order" ? sort() : filter()));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", () => {
  filter(); // A reload may bring the form's choices back.
  if (form.elements.order.value) sort();
});
addEventListener("mousemove", (event) => event.target.matches?.("figure img:not([class])") && nameCell(event));
addEventListener("click", ({ target }) => {
  if (target.matches(".command button")) copy(target);
  if (target.matches("a.tag")) {
    form.elements.words.value = form.elements.status.value = ""; // Its target may be filtered out.
    filter();
  }
});
