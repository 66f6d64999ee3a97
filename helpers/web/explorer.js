// Show the drawings that Python made for the sliders' positions. No result is calculated here.
for (const box of document.querySelectorAll("[data-explorer]:not([data-ready])")) {
  box.dataset.ready = "";
  const { sliders, presets } = JSON.parse(box.dataset.explorer);
  const panel = box.querySelector(".jc-controls");
  const inputs = new Map();
  const parts = [...box.querySelectorAll("[data-moving]")].map(
    (part) => [part, JSON.parse(part.dataset.moving)],
  );
  const add = (parent, tag, details) =>
    parent.appendChild(Object.assign(document.createElement(tag), details));
  const size = (name) => Number(inputs.get(name).max) + 1;

  // Change what is there instead of replacing it, so that marks and bars can glide.
  const become = (old, fresh) => {
    for (const { name, value } of fresh.attributes ?? []) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    if (old.childNodes.length !== fresh.childNodes.length) old.replaceChildren(...fresh.childNodes);
    else fresh.childNodes.forEach((child, n) => become(old.childNodes[n], child));
  };

  const draw = () => {
    for (const { name, stops } of sliders) {
      const input = inputs.get(name);
      input.setAttribute("aria-valuetext", stops[input.value]);
      input.parentNode.querySelector("strong").textContent = stops[input.value];
    }
    for (const [part, { by, order, fixed, varying, words }] of parts) {
      const drawing = order[by.reduce((n, name) => n * size(name) + inputs.get(name).valueAsNumber, 0)];
      const fresh = part.cloneNode();
      fresh.innerHTML = fixed.map((text, n) => text + (words[varying[n]?.[drawing]] ?? "")).join("");
      become(part, fresh);
    }
  };

  panel.replaceChildren();
  for (const { name, stops, start } of sliders) {
    const row = add(panel, "div");
    add(add(row, "span", { textContent: `${name} ` }), "strong");
    const step = (textContent, word, by) => add(row, "button", {
      textContent,
      ariaLabel: `${name}: ${word}`,
      tabIndex: -1, // the arrow keys do this on the slider
      onclick: () => { inputs.get(name).stepUp(by); draw(); },
    });
    step("‹", "previous", -1);
    const max = stops.length - 1;
    inputs.set(name, add(row, "input", { type: "range", max, value: start, ariaLabel: name, oninput: draw }));
    step("›", "next", 1);
  }

  for (const [textContent, positions] of presets) {
    const onclick = () => {
      sliders.forEach(({ name }, n) => { inputs.get(name).value = positions[n]; });
      draw();
    };
    add(box, "button", { textContent, onclick });
  }

  for (const cover of box.querySelectorAll("[data-pickable]")) {
    const { by, spots } = JSON.parse(cover.dataset.pickable);
    const pick = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(cover.getScreenCTM().inverse());
      const distances = spots.map(([across, down]) => Math.hypot(across - x, down - y));
      let spot = distances.indexOf(Math.min(...distances));
      for (const name of [...by].reverse()) {
        inputs.get(name).value = spot % size(name);
        spot = Math.floor(spot / size(name));
      }
      draw();
    };
    cover.onclick = pick;
    // A finger that moves mostly up or down is scrolling the page, and must not pick.
    cover.onpointermove = (event) => {
      const scrolling = event.pointerType === "touch" && Math.abs(event.movementY) > Math.abs(event.movementX);
      if (event.buttons && !scrolling) pick(event);
    };
  }
  draw();
}
