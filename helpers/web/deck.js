// The practice page: choose what to drill, answer a problem, and see how the skills stand.
function makeDrillMenu(skills) {
  const chapters = [...new Set(skills.map(({ chapter }) => chapter))];
  return make("select", {},
    make("option", { value: "" }, "the whole book"),
    ...chapters.map((chapter) => make("optgroup", { label: `Chapter ${chapter}` },
      make("option", { value: chapter }, `all of chapter ${chapter}`),
      ...skills.filter((skill) => skill.chapter === chapter)
        .map(({ name, title }) => make("option", { value: name }, title)))));
}

async function wireDeck(deck, skills) {
  deck.dataset.ready = "";
  if (!skills.length) return deck.replaceChildren("No chapter of this book has practice problems.");
  await work.ready;
  const menu = makeDrillMenu(skills);
  const [score, card, standings] = [make("p"), make("div"), make("div")];
  const drilled = () => skills.filter(({ name, chapter }) => ["", name, `${chapter}`].includes(menu.value));
  const answersTo = (key) => key.replace("deal", "problem");
  let shown;

  function deal(key = `deal/${work.now()}`) {
    const earlier = allDeals().filter((other) => other.key !== key);
    const skill = nextSkill(drilled(), earlier);
    work.set(key, { skill: skill.name, problem: nextProblem(skill, earlier) });
    show(key);
  }

  function show(key) {
    shown = key;
    const skill = skills.find(({ name }) => name === work.get(key).skill);
    work.stopWatching(card);
    card.innerHTML = skill.problems[work.get(key).problem];
    const box = card.firstElementChild;
    const help = make("p");
    const offerHelp = async () => {
      if (work.get(key).result !== "missed") return;
      const link = await makeSectionLink(skill);
      help.replaceChildren(link ?? `Chapter ${skill.chapter} teaches this.`);
    };
    wire(box, answersTo(key), (verdict) => {
      const allRight = !box.querySelector("[data-verdict]:not([data-verdict=right])");
      const result = { right: allRight && "right", wrong: "missed", looked: "missed" }[verdict];
      if (!result || work.get(key).result) return;
      work.set(key, { ...work.get(key), result });
      offerHelp();
    });
    offerHelp();
    box.querySelector("strong").textContent = `Chapter ${skill.chapter}: ${skill.title}`;
    box.querySelector("details").before(help);
    box.append(makeButton("Next problem", () => { deal(); focusProblem(); }));
  }

  // On the title, so that a screen reader reads the question before the answer box.
  function focusProblem() {
    Object.assign(card.querySelector(".jc-title"), { tabIndex: -1 }).focus();
  }

  // Go on with the last problem, unless it is outside the drill or no longer in the pool.
  function drill(what) {
    menu.value = what;
    if (menu.selectedIndex < 0) menu.value = "";
    if (menu.value !== (work.get("drill").text ?? "")) work.set("drill", { text: menu.value });
    const last = allDeals().at(-1);
    const skill = drilled().find(({ name }) => name === last?.skill);
    if (skill && last.problem in skill.problems) show(last.key);
    else if (last && !work.under(answersTo(last.key)).length) deal(last.key); // not passed over
    else deal();
  }

  menu.onchange = () => drill(menu.value);
  deck.replaceChildren(
    make("div", { className: "jc-box jc-plain" }, make("label", {}, "Practise ", menu), score),
    card,
    make("div", { className: "jc-box jc-plain" },
      make("details", {}, make("summary", {}, "How each skill stands"), standings),
      makeFileControls()));
  drill(new URLSearchParams(location.search).get("drill") ?? work.get("drill").text ?? "");
  if (!jupyter && location.search) history.replaceState(null, "", location.pathname);

  work.watch(() => {
    if (shown && !work.records.has(shown)) { // after a fresh start
      shown = "";
      drill("");
    }
    const deals = allDeals();
    say(score, describePractice(skills, deals));
    standings.replaceChildren(makeSkillTable(skills, deals, ({ name, title }) => (
      makeButton(title, () => { drill(name); focusProblem(); }))));
  });
}

for (const deck of document.querySelectorAll("[data-deck='']:not([data-ready])")) {
  wireDeck(deck, window.jcSkills);
}
