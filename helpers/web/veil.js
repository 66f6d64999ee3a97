// A STOP stops. Its answer may be given away anywhere below it, the summary included, so the rest
// of the chapter waits until the reader answers or goes on. Veiled text stays in the page, where
// printing, a link and the browser's own search all reach it.
function everythingAfter(element) {
  if (element.matches("article")) return [];
  const siblings = [...element.parentNode.children].filter((sibling) => !sibling.matches("script, style"));
  return [...siblings.slice(siblings.indexOf(element) + 1), ...everythingAfter(element.parentNode)];
}

function makeGate(box) {
  const key = `stop/${box.dataset.stop}`;
  const cell = box.closest(".cell");
  const goOn = (record) => {
    work.set(record, { done: true });
    Object.assign(gate.veiled[0] ?? box, { tabIndex: -1 }).focus({ preventScroll: true });
  };
  const sign = make("div", { className: "jc-box jc-gate" },
    make("p", {}, "The chapter goes on when you have answered."),
    makeButton("Go on without answering", () => goOn(`${key}/passed`)),
    makeButton("Show every chapter in full", () => goOn("unveiled")));
  const gate = { key, cell, sign, veiled: everythingAfter(cell), reached: false };
  cell.append(sign);
  return gate;
}

function drawVeils() {
  for (const gate of gates) {
    const passed = `${gate.key}/passed`; // which keeps it open while the reader tries other answers
    if (work.get(gate.key).done && !work.get(passed).done) work.set(passed, { done: true });
    const reasons = [passed, `${gate.key}/looked`, "unveiled"];
    gate.sign.hidden = gate.reached || reasons.some((key) => work.get(key).done);
  }
  const veiled = new Set(gates.find((gate) => !gate.sign.hidden)?.veiled);
  for (const element of new Set(gates.flatMap((gate) => gate.veiled))) {
    element.classList.toggle("jc-veiled", veiled.has(element));
    if (veiled.has(element)) element.setAttribute("hidden", "until-found");
    else element.removeAttribute("hidden");
  }
}

// Open the gates above a place for this visit and, if `whole`, those inside it.
function reach(place, whole) {
  for (const gate of gates) {
    const above = gate.veiled.some((element) => element.contains(place));
    gate.reached ||= above || (whole && place.contains(gate.cell));
  }
  drawVeils();
}

function linkedPlace() {
  return document.getElementById(location.hash.slice(1));
}

// A coding STOP has no gate: the book cannot check it, and prints no answer to it.
const gates = chapterStops.filter((box) => !box.querySelector(".jc-code")).map(makeGate);

if (gates.length) {
  work.watch(drawVeils);
  if (new URLSearchParams(location.search).has("highlight")) reach(document.body, true);

  // Whoever comes from elsewhere to a section has come to look something up, and gets all of it.
  const arrived = performance.getEntriesByType("navigation")[0]?.type !== "reload";
  if (linkedPlace()) reach(linkedPlace(), arrived && linkedPlace().matches("section section"));

  addEventListener("hashchange", () => {
    reach(linkedPlace(), false);
    linkedPlace()?.scrollIntoView();
  });
  // The browser's search has found words under a veil, or a link within the page leads there.
  addEventListener("beforematch", ({ target }) => reach(target, !target.contains(linkedPlace())));
}

// The book's search hands its words on through storage, which may be refused, or separate for each
// file. Put them in the address as well.
const searchResults = document.getElementById("search-results");
if (searchResults) {
  new MutationObserver(() => {
    const highlight = new URLSearchParams(location.search).get("q");
    for (const link of searchResults.querySelectorAll("a")) link.search = new URLSearchParams({ highlight });
  }).observe(searchResults, { childList: true, subtree: true });
}
