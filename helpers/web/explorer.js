// Show the view that Python wrote for the sliders' positions. No metric is calculated here.
for (const box of document.querySelectorAll("[data-explorer]:not([data-ready])")) {
  box.dataset.ready = "";
  const { controls, presets, start, fixed, frames } = JSON.parse(box.dataset.explorer);
  const [panel, view] = box.querySelectorAll(".jc-controls, .jc-view");
  panel.replaceChildren();
  const sliders = controls.map(([name, values]) => {
    const label = Object.assign(document.createElement("label"), { className: "jc-wide" });
    label.innerHTML = `<strong></strong><input type="range" min="0" max="${values.length - 1}">`;
    label.lastChild.setAttribute("aria-label", name);
    label.lastChild.oninput = draw;
    panel.append(label);
    return label.lastChild;
  });
  for (const [name, positions] of presets) {
    const button = Object.assign(document.createElement("button"), { textContent: name });
    button.onclick = () => move(positions);
    panel.append(button);
  }
  function move(positions) {
    sliders.forEach((slider, n) => { slider.value = positions[n]; });
    draw();
  }
  function draw() {
    let frame = 0;
    controls.forEach(([name, values], n) => {
      const position = Number(sliders[n].value);
      sliders[n].previousSibling.textContent = `${name}: ${values[position]}`;
      sliders[n].setAttribute("aria-valuetext", values[position]);
      frame = frame * values.length + position;
    });
    view.innerHTML = fixed.map((text, n) => text + (frames[frame][n] ?? "")).join("");
  }
  move(start);
}
