// Save the work to a file, add a file's work to it, or start afresh.
function saveToFile() {
  const href = URL.createObjectURL(new Blob([work.text()], { type: "application/json" }));
  make("a", { href, download: "my-answers.json" }).click();
}

// Of two answers to one question, keep the better, or else the later. Keep both written ones.
function combine(mine, theirs) {
  const worth = (record) => (record.done ? 2 : Number(Boolean(record.text || record.result)));
  const time = (record) => Number(record.firstAt ?? record.at);
  const [lesser, better] = [mine, theirs].sort((a, b) => worth(a) - worth(b) || time(a) - time(b));
  if (better.kind !== "written" || !lesser.text || better.text?.includes(lesser.text)) return better;
  const extended = lesser.text.includes(better.text ?? "");
  return { ...better, text: extended ? lesser.text : `${better.text}\n\n${lesser.text}` };
}

async function loadFromFile(file) {
  try {
    const pairs = [...readWork(await file.text()).records].sort(([, a], [, b]) => a.at - b.at);
    // What is loaded is written anew, to outlast a fresh start, but remembers its first time.
    work.setAll(pairs.map(([key, theirs]) => {
      const record = work.records.has(key) ? combine(work.get(key), theirs) : theirs;
      return [key, { firstAt: `${record.at}`, ...record }];
    }));
    return pairs.length ? `Added the work in ${file.name} to yours.` : `${file.name} holds no work yet.`;
  } catch (error) {
    return `${file.name} was not loaded: ${error.message}. Your work is as it was.`;
  }
}

function makeFileControls() {
  const status = makeStatus();
  const picker = make("input", { type: "file", accept: ".json", hidden: true });
  picker.onchange = async () => {
    if (picker.files.length) say(status, await loadFromFile(picker.files[0]));
    picker.value = "";
  };
  const startAfresh = () => {
    if (!confirm("Erase every answer and all practice kept here? Files that you saved stay.")) return;
    work.startAfresh();
    say(status, "Your work has been erased from here.");
  };
  return make("div", { className: "jc-files" },
    makeButton("Save my work to a file", saveToFile),
    makeButton("Load a file", () => picker.click()),
    makeButton("Start afresh", startAfresh),
    picker, status);
}

// A line that shows only while the work is not being kept.
function makeWarning() {
  const line = make("span");
  const warning = make("p", { className: "jc-verdict jc-warning", role: "alert" },
    line, makeButton("Save to a file", saveToFile));
  work.watch(() => {
    const { browser, file } = work.problems;
    const problem = work.inLab ? file : browser;
    const outlook = browser
      ? "You can carry on, but save before you leave this page."
      : "The browser has them.";
    warning.hidden = !problem;
    say(line, problem ? `${problem} ${outlook} ` : "");
  }, warning);
  return warning;
}
