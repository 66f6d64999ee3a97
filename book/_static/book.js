// What the theme lacks: downloads from file://, light printing, scroll hints and search order.

// Each source has a twin that calls this. See tools/extension/downloads.py.
function saveSource(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href*="_sources/"]:not([href^="http"])');
  if (!link) return;
  event.preventDefault();
  const twin = document.createElement("script");
  twin.src = `${link.href}.js`;
  document.head.append(twin);
});

// Paper is white, so print in the light theme's colours.
{
  const page = document.documentElement.dataset;
  const light = () => (page.theme = "light");
  const restore = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    page.theme = page.mode === "auto" ? system : page.mode;
  };
  addEventListener("beforeprint", light);
  addEventListener("afterprint", restore);
  matchMedia("print").addEventListener("change", (print) => (print.matches ? light : restore)());
}

addEventListener("DOMContentLoaded", () => {
  const article = document.querySelector("article.bd-article");
  const markWideTables = () => {
    for (const box of article.querySelectorAll(".jc-table, .pst-scrollable-table-container")) {
      box.classList.toggle("jc-scrolls", box.scrollWidth > box.clientWidth + 1);
    }
  };
  if (!article) return;
  new ResizeObserver(() => requestAnimationFrame(markWideTables)).observe(article);
  new MutationObserver(markWideTables).observe(article, { childList: true, subtree: true });
});

// A search for an idea lists its term first and the reference last; one for code, the reverse.
document.addEventListener("DOMContentLoaded", () => {
  const query = new URLSearchParams(location.search).get("q")?.trim();
  if (!query || typeof Scorer === "undefined") return;
  const isCode = /\w[_.]\w|[a-z][A-Z]/.test(query);
  const plain = (text) => text.toLowerCase().replaceAll("-", " ");
  Scorer.score = ([page, title, anchor, , score]) => {
    if (page === "book/reference") return score + (isCode ? 100 : -100);
    if (page !== "book/glossary") return score;
    const names = plain(title).split(", ");
    if (names.includes(plain(query))) return score + 50;
    return anchor && ` ${names.join(" ")}`.includes(` ${plain(query)}`) ? score : 0;
  };
});
