// Bring an exercise's box to life, and keep what is done in it.
//
// Its records lie under one key: "KEY/answer/LABEL" for each field, "KEY/looked" once the
// solution has been opened, and at KEY itself how the exercise stands, for other pages to read.
function wire(box, key, onVerdict = () => {}) {
  const { version } = box.dataset;
  box.dataset.ready = "";
  const fields = Object.entries(FIELDS).flatMap(([selector, makeField]) => (
    [...box.querySelectorAll(selector)].map((place, number) => {
      const field = makeField(place, (record) => {
        work.set(field.key, { ...record, kind: field.kind, place: `${number}`, version });
        onVerdict(record.verdict);
      });
      return Object.assign(field, { key: `${key}/answer/${field.label}`, place: `${number}` });
    })));

  const solution = box.querySelector(".jc-solution");
  solution.addEventListener("toggle", () => {
    if (!solution.open || work.get(`${key}/looked`).done) return;
    work.set(`${key}/looked`, { done: true });
    onVerdict("looked");
  });
  const notice = make("p", { className: "jc-verdict jc-notice" });
  box.querySelector("details").before(notice, makeWarning());

  let reported;
  work.watch(() => {
    const { records, strays } = findAnswers(key, fields);
    const answers = fields.map(({ kind, show }, n) => (
      { ...records[n], kind, verdict: show(records[n]) }));
    const latest = [...records, ...strays].filter(({ at }) => at).sort((a, b) => b.at - a.at)[0];
    const earlier = strays.filter(({ text }) => text)
      .map(({ text }) => ` You had also answered “${text}”.`);
    const changed = latest && latest.version !== version;
    say(notice, changed ? `This question has changed since you answered it.${earlier.join("")}` : "");

    const looked = work.get(`${key}/looked`).done;
    if (reported?.looked && !looked) solution.open = false; // after a fresh start
    const state = standing(answers, looked, version);
    // Write only what is news to this box, so that two tabs with two editions cannot quarrel.
    const news = !sameStanding(state, reported ?? {});
    reported = { ...state, looked };
    if (news && (latest || looked) && !sameStanding(state, work.get(key))) work.set(key, state);
  }, box);
}

// Find each field's record. One whose label has been reworded is known by its place.
function findAnswers(key, fields) {
  const strays = work.under(`${key}/answer/`)
    .filter(([name]) => !fields.some((field) => field.key === name)).map(([, record]) => record);
  const records = fields.map((field) => work.records.get(field.key)
    ?? strays.find(({ kind, place }) => kind === field.kind && place === field.place) ?? {});
  return { records, strays: strays.filter((record) => !records.includes(record)) };
}

// Whether an exercise is done, and why it should be revisited, if it should.
function standing(answers, looked, version) {
  const of = (...kinds) => answers.filter(({ kind }) => kinds.includes(kind));
  const [marked, points] = [of("number", "choice"), of("tick")];
  const ticks = points.filter(({ done }) => done).length;
  const written = of("written").some(({ text }) => text?.trim());
  const done = marked.length
    ? marked.every(({ verdict }) => verdict === "right")
    : Boolean(ticks || (written && looked) || of("code")[0]?.done);
  let revisit = "";
  if (done) revisit = ticks < points.length ? `you ticked ${ticks} of ${points.length} points` : "";
  else if (marked.some(({ verdict }) => verdict === "wrong")) revisit = "not right yet";
  else if (looked) revisit = "you opened the solution";
  else if (answers.some(({ text }) => text)) revisit = "not finished";
  return { done, revisit, version };
}

function sameStanding(one, other) {
  return ["done", "revisit", "version"].every((name) => one[name] === other[name]);
}

function wireStops() {
  const boxes = [...document.querySelectorAll(".jc-stop[data-stop]:not([data-ready])")];
  for (const box of boxes) wire(box, `stop/${box.dataset.stop}`);
  return boxes;
}

function isDone(name) {
  return Boolean(work.get(`stop/${name}`).done);
}

function countDone(names) {
  return `${names.filter(isDone).length} of ${plural(names.length, "STOP")} done`;
}
