// Firefox gives each file on a disk a storage of its own. So each page of the book embeds one
// hidden page, answers.html, which runs this script too, and the two keep each other up to date.
function shareWorkWith(other, onAnswer = () => {}) {
  addEventListener("message", ({ source, data }) => {
    if (source !== other) return;
    work.absorb(data);
    onAnswer();
  });
  work.watch(() => other.postMessage(work.text(), "*")); // a file has no origin to name
}

if (location.protocol === "file:") {
  if (location.pathname.endsWith("/answers.html")) {
    if (parent !== window) shareWorkWith(parent);
  } else {
    const src = new URL("answers.html", document.currentScript.src);
    const frame = document.body.appendChild(make("iframe", { src, hidden: true }));
    work.ready = new Promise((resolve) => {
      shareWorkWith(frame.contentWindow, resolve);
      frame.onload = () => {
        work.tell();
        setTimeout(resolve, 1000); // go on, should the frame be silent
      };
    });
  }
}
