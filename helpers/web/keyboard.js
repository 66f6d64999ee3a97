// JupyterLab takes keys for its shortcuts, and cancels Enter in text boxes. Inside our boxes it
// gets only Ctrl+S, which saves the notebook. The rest, such as Ctrl+Z, are the browser's.
if (!window.jcKeyboard) {
  window.jcKeyboard = true;
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey } = event;
    if (!target.closest?.(".jc-box")) return;
    const saving = (ctrlKey || metaKey) && key.toLowerCase() === "s";
    target.toggleAttribute("data-lm-suppress-shortcuts", !saving);
    if (!saving && key !== "Tab") event.stopPropagation();
  }, true);
}
