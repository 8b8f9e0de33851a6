const MARGIN = 0.25; // cells around both pictures
const form = document.getElementById("filters");
const folded = (text) => text.normalize("NFKC").toLowerCase();
const entries = [...document.querySelectorAll("article")].map((article) => {
  const parts = [...article.querySelectorAll("h2, .source")].map((part) => part.textContent);
  return { article, text: folded([article.id, ...parts].join(" ")) };
});

function filter() {
  const status = form.querySelector(":checked").value;
  const words = folded(form.elements.words.value).split(/\s+/);
  for (const { article, text } of entries) {
    const shown = (!status || article.dataset.status === status) && words.every((word) => text.includes(word));
    article.hidden = !shown;
  }
  document.getElementById("nothing").hidden = entries.some(({ article }) => !article.hidden);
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

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", filter); // A reload may bring the form's choices back.
addEventListener("mousemove", (event) => event.target.matches?.("figure img") && nameCell(event));
addEventListener("click", ({ target }) => {
  if (target.matches(".command button")) copy(target);
  if (target.matches("a.tag")) {
    form.reset(); // The original may be filtered out.
    filter();
  }
});
