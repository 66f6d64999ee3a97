// Show how the skills stand, and lead from a skill to the section that teaches it.
function describeSkill({ tried, streak, missed, mastered }) {
  if (!tried) return "not tried";
  if (mastered) return "✓ mastered";
  return missed ? "✗ missed last time" : `${streak} in a row`;
}

function describePractice(skills, deals) {
  const { tried, right } = tally(deals);
  const mastered = skills.filter((skill) => skillTally(skill, deals).mastered).length;
  const score = tried ? `${right} of ${tried} right first time` : "No problems tried yet";
  return `${score}. ${mastered} of ${plural(skills.length, "skill")} mastered.`;
}

function makeTable(headings, rows) {
  const cell = (tag, scope) => (content) => make(tag, scope ? { scope } : {}, content);
  return make("table", { className: "jc-standings" },
    make("thead", {}, make("tr", {}, ...headings.map(cell("th", "col")))),
    make("tbody", {}, ...rows.map(([name, ...rest]) => (
      make("tr", {}, cell("th", "row")(name), ...rest.map(cell("td")))))));
}

// `makeName(skill)` returns the link or button that drills a skill.
function makeSkillTable(skills, deals, makeName) {
  return makeTable(["skill", "chapter", "right", "standing"], skills.map((skill) => {
    const score = skillTally(skill, deals);
    const right = score.tried ? `${score.right} of ${score.tried}` : "";
    return [makeName(skill), `${skill.chapter}`, right, describeSkill(score)];
  }));
}

// Return a link to the section, or nothing if the reader does not have that chapter.
async function makeSectionLink({ link, chapter }) {
  const [file, anchor] = link.split("#");
  const text = `Read about this in chapter ${chapter}`;
  if (file.endsWith(".html")) return make("a", { href: link }, text);
  if (!jupyter) return null;

  // JupyterLab opens a file by a command, and names a section after its heading as it is written.
  const folder = /\/(?:tree|notebooks)\/(.*\/)/.exec(location.pathname)?.[1] ?? "";
  const notebook = await askJupyter(folder + file).catch(() => null);
  if (!notebook) return null;
  const letters = (words) => words.toLowerCase().replace(/[^a-z0-9]/g, "");
  const heading = notebook.content.cells.filter((cell) => cell.cell_type === "markdown")
    .flatMap((cell) => cell.source.match(/(?<=^#+ ).*/gm) ?? [])
    .find((words) => letters(words) === letters(anchor));
  const id = heading ? `#${heading.replace(/[*`]/g, "").replaceAll(" ", "-")}` : "";
  const element = make("a", { href: file + id }, text);
  element.dataset.commandlinkerCommand = "rendermime:handle-local-link";
  element.dataset.commandlinkerArgs = JSON.stringify({ path: notebook.path, id });
  return element;
}
