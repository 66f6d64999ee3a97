// A STOP in a running notebook. With no page to head, each one carries its chapter's count.
for (const box of wireStops()) {
  const names = window.jcChapterOf[box.dataset.stop];
  if (!names?.length) continue;
  const count = box.querySelector(".jc-title").appendChild(make("span", { className: "jc-aside" }));
  work.watch(() => {
    const tick = isDone(box.dataset.stop) ? "✓ " : "";
    say(count, `${tick}${countDone(names)} in this chapter`);
  });
}
