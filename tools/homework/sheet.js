// Keep a student's work, say when an entry cannot be read, and save the file to hand in.
// Only `readAnswer` of judge.js is used: a sheet holds no key.

const FORMAT = "judging-classifiers-homework";
const VERSION = 1;
const byId = (id) => document.getElementById(id);
const { sheet, student, file } = byId("sheet").dataset;
const problems = [...document.querySelectorAll("section")].map((section) => ({
  answer: section.querySelector("input"),
  working: section.querySelector("textarea"),
  printed: section.querySelector(".printed"),
  note: section.querySelector(".fault"),
}));
const fields = problems.flatMap(({ answer, working }) => [answer, working]);

// Each field is stored by itself, under the sheet's tag, so that no other sheet or tab undoes it.
const slot = (field) => `${FORMAT}/${VERSION}/${sheet}/${field.id}`;
function withStorage(action) {
  try {
    action(localStorage);
  } catch {
    byId("storage").textContent = "This browser will not keep your work. Press “Save my answers” before you close the page, and load that file to carry on.";
  }
}
const keep = (field) => withStorage((storage) => storage.setItem(slot(field), field.value));
function restore() {
  withStorage((storage) => fields.forEach((field) => { field.value = storage.getItem(slot(field)) ?? field.value; }));
  problems.forEach(show);
}

const faultIn = (answer) => (answer.value.trim() && readAnswer(answer.value, answer.dataset.unit).fault) || "";
function show({ answer, working, printed, note }) {
  note.textContent = faultIn(answer);
  answer.setAttribute("aria-invalid", Boolean(note.textContent));
  printed.textContent = working.value;
}

for (const problem of problems) {
  let pause;
  for (const field of [problem.answer, problem.working]) {
    field.oninput = () => {
      keep(field);
      if (byId("status").textContent) byId("status").textContent = "You have made changes. Save again, and hand in the new file.";
      clearTimeout(pause);
      // Half of a fraction is unreadable, so a complaint waits for a pause in the typing.
      if (faultIn(problem.answer) && field === problem.answer) pause = setTimeout(show, 600, problem);
      else show(problem);
    };
  }
}

byId("save").onclick = () => {
  const entries = problems.map(({ answer, working }) => ({ answer: answer.value, working: working.value }));
  const handIn = { format: FORMAT, version: VERSION, sheet, student, saved: new Date().toISOString(), entries };
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([JSON.stringify(handIn, null, 1)], { type: "application/json" })),
    download: `${file}-answers.json`,
  });
  link.click();
  const list = (what, test) => {
    const numbers = problems.flatMap(({ answer }, n) => (test(answer) ? [n + 1] : []));
    return numbers.length ? ` ${what}: problem${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}.` : "";
  };
  byId("status").textContent = `Look for ${link.download} in your downloads, and hand in that file.`
    + list("Not answered", (answer) => !answer.value.trim()) + list("Cannot be read", faultIn);
};

byId("load").onchange = async ({ target }) => {
  const saved = await target.files[0].text().then(JSON.parse).catch(() => null);
  target.value = "";
  const ours = saved?.sheet === sheet && saved.version === VERSION && Array.isArray(saved.entries);
  const values = ours ? saved.entries.flatMap((entry) => [entry?.answer, entry?.working]) : [];
  if (values.length !== fields.length || values.some((value) => typeof value !== "string")) {
    byId("status").textContent = "That file does not hold answers to this sheet. Nothing was changed.";
    return;
  }
  const clash = fields.some((field, n) => field.value && values[n] && field.value !== values[n]);
  if (clash && !confirm("Some entries on this page differ from the file's. Replace them?")) return;
  fields.forEach((field, n) => { field.value = values[n] || field.value; keep(field); });
  problems.forEach(show);
  byId("status").textContent = "Your answers are loaded.";
};

addEventListener("storage", restore);
restore();
withStorage((storage) => storage.setItem(FORMAT, VERSION)); // to warn before any work is typed
