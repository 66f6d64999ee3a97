// Build elements. A string among the children is always text, never markup.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function makeButton(text, onclick) {
  return make("button", { type: "button", onclick }, text);
}

// A line that screen readers read out when it changes.
function makeStatus(className = "jc-verdict") {
  return make("p", { className, role: "status" });
}

// Leave an unchanged line alone, or it would be read out again.
function say(line, text) {
  if (line.textContent !== text) line.textContent = text;
}

function plural(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
