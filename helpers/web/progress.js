// The book's progress page: every chapter's STOPs, what to revisit, and how the skills stand.
function reasonToRevisit({ name, version }) {
  const state = work.get(`stop/${name}`);
  if (state.version && state.version !== version) return "the question has changed";
  const skipped = !state.done && work.get(`stop/${name}/passed`).done;
  return state.revisit || (skipped ? "you went on without answering" : "");
}

function drawChapters(place, chapters) {
  const names = (stops) => stops.map(({ name }) => name);
  const rows = chapters.map(({ title, link, stops }) => {
    const done = names(stops).filter(isDone).length;
    const tick = done === stops.length ? "✓ " : "";
    return [make("a", { href: link }, title), `${tick}${done} of ${stops.length}`];
  });
  place.replaceChildren(
    make("p", {}, make("strong", {}, `${countDone(names(chapters.flatMap(({ stops }) => stops)))}.`)),
    makeTable(["chapter", "STOPs done"], rows));
}

function drawRevisits(place, { chapters, practice }, skills) {
  const item = (href, text, remark) => make("li", {}, make("a", { href }, text), `: ${remark}`);
  const stops = chapters.flatMap(({ title, link, stops }) => {
    const chapter = title.split(".")[0].replace(/^\d/, "Chapter $&");
    return stops.filter(reasonToRevisit).map((stop) => (
      item(`${link}#stop-${stop.name}`, `${chapter}, “${stop.start}”`, reasonToRevisit(stop))));
  });
  const deals = allDeals();
  const missed = skills.filter((skill) => skillTally(skill, deals).missed).map(({ name, title }) => (
    item(`${practice}?drill=${name}`, title, "missed last time in practice")));
  const items = [...stops, ...missed];
  place.replaceChildren(items.length ? make("ul", {}, ...items) : make("p", {}, "Nothing to revisit."));
}

function drawSkills(place, { practice }, skills) {
  const deals = allDeals();
  place.closest("section").hidden = !practice;
  place.replaceChildren(
    make("p", {}, describePractice(skills, deals)),
    makeSkillTable(skills, deals, ({ name, title }) => (
      make("a", { href: `${practice}?drill=${name}` }, title))));
}

if (window.jcOutline) {
  const part = (name) => document.querySelector(`[data-progress=${name}]`);
  const skills = jcOutline.practice ? window.jcSkills : [];
  part("files").replaceChildren(makeWarning(), makeFileControls());
  work.watch(() => {
    drawChapters(part("chapters"), jcOutline.chapters);
    drawRevisits(part("revisit"), jcOutline, skills);
    drawSkills(part("skills"), jcOutline, skills);
  });
}
