// The controls of an exercise. They are added here, so that a page without scripts shows none.
//
// Each function takes a placeholder and `save(record)`, and returns a field: its `kind`, the
// `label` that names it, and `show(record)`, which draws a record and returns its verdict.

// A form with a Check button. `mark(text)` returns a verdict, and a reply as text or an element.
function checkedForm(controls, read, mark, save) {
  const line = makeStatus();
  const form = make("form", {}, ...controls, make("button", {}, "Check"), line);
  form.oninput = () => save({ text: read() });
  form.onsubmit = (event) => {
    event.preventDefault();
    const [verdict] = mark(read());
    save({ text: read(), verdict, done: verdict === "right" });
    line.scrollIntoView({ block: "nearest" });
  };
  // An answer is marked anew when it is shown, in case the question has changed.
  const showVerdict = ({ text = "", verdict: checked }) => {
    const [verdict, reply] = checked ? mark(text) : ["", ""];
    line.dataset.verdict = verdict;
    if (line.textContent !== (reply.textContent ?? reply)) line.replaceChildren(reply);
    return verdict;
  };
  return [form, showVerdict];
}

function numberField(place, save) {
  const [label, key] = [place.textContent, JSON.parse(place.dataset.blank)];
  const input = make("input", { type: "text", autocomplete: "off", spellcheck: false });
  const mark = (text) => (text.trim() ? judge(text, key) : ["unread", "Type an answer first."]);
  const controls = [make("label", {}, make("span", {}, label), input)];
  const [form, showVerdict] = checkedForm(controls, () => input.value, mark, save);
  place.replaceChildren(form);
  return { kind: "number", label, show: (record) => (showText(input, record), showVerdict(record)) };
}

function choiceField(list, save) {
  const options = [...list.children].map((item) => ({
    ...item.dataset,
    radio: make("input", { type: "radio", name: "choice", value: item.textContent }),
    words: make("span", {}, ...item.childNodes),
  }));
  const group = make("div", { role: "radiogroup", ariaLabel: "Your answer" },
    ...options.map(({ radio, words }) => make("label", { className: "jc-option" }, radio, words)));
  const mark = (text) => {
    const chosen = options.find(({ radio }) => radio.value === text);
    if (!text) return ["unread", "Choose an answer first."];
    if (!chosen) return ["unread", `You chose “${text}”. Choose again.`];
    const start = chosen.mark === "right" ? "✓ Right." : "✗ Not yet.";
    return [chosen.mark, make("span", { innerHTML: `${start} ${chosen.reply}` })];
  };
  const read = () => group.querySelector(":checked")?.value ?? "";
  const [form, showVerdict] = checkedForm([group], read, mark, save);
  list.replaceWith(form);
  const show = (record) => {
    for (const { radio } of options) radio.checked = radio.value === record.text;
    return showVerdict(record);
  };
  return { kind: "choice", label: "Your choice", show };
}

function writtenField(place, save) {
  const area = make("textarea", { rows: 3, oninput: () => save({ text: area.value }) });
  const solution = place.parentNode.querySelector(".jc-solution");
  place.append(
    make("label", { className: "jc-wide" }, "Your answer", area),
    makeButton("Compare with a model answer", () => {
      solution.open = true;
      solution.firstElementChild.focus();
    }));
  return { kind: "written", label: "Your answer", show: (record) => showText(area, record) };
}

function tickField(place, save) {
  const words = make("span", {}, ...place.childNodes);
  const tick = make("input", { type: "checkbox", onchange: () => save({ done: tick.checked }) });
  place.append(make("label", { className: "jc-option" }, tick, words));
  return { kind: "tick", label: words.textContent, show: ({ done = false }) => { tick.checked = done; } };
}

function codeField(place, save) {
  place.append("I ran my function in a notebook, and it passed the check.");
  return { ...tickField(place, save), kind: "code" };
}

// Setting the same text again would cost the reader their cursor and their Ctrl+Z.
function showText(input, { text = "" }) {
  if (input.value !== text) input.value = text;
}

const FIELDS = {
  "[data-blank]": numberField,
  ".jc-choices": choiceField,
  ".jc-write": writtenField,
  ".jc-points li": tickField,
  ".jc-code": codeField,
};
