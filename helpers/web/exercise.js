// Add the controls, so that a page without scripts shows none that cannot work.
function wire(box) {
  box.dataset.ready = "";
  for (const blank of box.querySelectorAll("[data-blank]")) {
    const label = blank.dataset.label;
    blank.innerHTML = `<form><label><span></span><input type="text" autocomplete="off" spellcheck="false"
      ></label><button>Check</button><p class="jc-verdict" role="status"></p></form>`;
    const [form, name, input, verdict] = blank.querySelectorAll("form, span, input, p");
    name.textContent = label;
    input.oninput = () => { verdict.textContent = ""; delete verdict.dataset.verdict; };
    form.onsubmit = (event) => {
      event.preventDefault();
      [verdict.dataset.verdict, verdict.textContent] = input.value.trim()
        ? judge(input.value, JSON.parse(blank.dataset.blank))
        : ["unread", "Type an answer first."];
    };
  }
  for (const space of box.querySelectorAll(".jc-write")) {
    space.innerHTML = '<label class="jc-wide">Your answer<textarea rows="3"></textarea></label>';
  }
  for (const point of box.querySelectorAll(".jc-points li")) {
    point.innerHTML = `<label><input type="checkbox"> ${point.innerHTML}</label>`;
    point.style.listStyle = "none";
  }
}
document.querySelectorAll(".jc-stop:not([data-ready])").forEach(wire);

// A deck deals its problems in random order, and repeats none until all have been seen.
for (const deck of document.querySelectorAll("[data-deck]:not([data-ready])")) {
  deck.dataset.ready = "";
  const problems = window.jcPool;
  let unseen = problems.slice(1);
  deck.innerHTML = problems[0];
  wire(deck.firstElementChild);
  const next = Object.assign(document.createElement("button"), { textContent: "Deal another problem" });
  next.onclick = () => {
    if (!unseen.length) unseen = [...problems];
    deck.firstElementChild.outerHTML = unseen.splice(Math.random() * unseen.length, 1)[0];
    wire(deck.firstElementChild);
    deck.firstElementChild.append(next);
    deck.querySelector("input").focus();
  };
  deck.firstElementChild.append(next);
}
