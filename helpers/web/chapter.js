// Head a chapter of the book with its count of STOPs, and the ways to keep work and to print.
const PRINTINGS = {
  "with solutions": "",
  "without solutions": "jc-handout",
  "as questions only": "jc-handout jc-questions",
};

function headChapter(boxes) {
  const names = boxes.map((box) => box.dataset.stop);
  const count = make("span");
  const printing = make("select", {},
    ...Object.entries(PRINTINGS).map(([text, value]) => make("option", { value }, text)));
  printing.onchange = () => {
    for (const name of ["jc-handout", "jc-questions"]) {
      document.body.classList.toggle(name, printing.value.includes(name));
    }
  };
  const veils = make("input", { type: "checkbox" });
  veils.onchange = () => work.set("unveiled", { done: !veils.checked });
  const progress = make("a", { href: window.jcProgress }, "Your progress through the book");
  const panel = make("details", { className: "jc-box jc-chapter" },
    make("summary", {}, count, make("span", { className: "jc-aside" }, "Save or print")),
    window.jcProgress && make("p", {}, progress),
    make("label", { className: "jc-option" }, veils, "In every chapter, wait at each STOP until I answer"),
    makeFileControls(),
    make("p", {}, make("label", {}, "Print this chapter ", printing), " ",
      makeButton("Print", () => print())));
  document.querySelector("article h1").after(panel);
  work.watch(() => {
    say(count, countDone(names));
    veils.checked = !work.get("unveiled").done;
  });
  for (const box of boxes) {
    const mark = box.querySelector(".jc-title").appendChild(make("span", { className: "jc-aside" }));
    work.watch(() => say(mark, isDone(box.dataset.stop) ? "✓ done" : ""));
  }
}

const chapterStops = wireStops();
if (chapterStops.length) headChapter(chapterStops);
