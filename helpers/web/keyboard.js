// JupyterLab takes keys for its shortcuts, and cancels Enter in text boxes. Keep ours working.
if (!document.jcKeyboard) {
  document.jcKeyboard = true;
  document.addEventListener("focusin", ({ target }) => {
    if (target.closest(".jc-box")) target.dataset.lmSuppressShortcuts = "";
  }, true);
  document.addEventListener("keydown", (event) => {
    const { key, target, isComposing } = event;
    if (key !== "Enter" || isComposing || !target.matches(".jc-box :is(textarea, [type=text])")) return;
    event.preventDefault();
    if (target.form) target.form.requestSubmit();
    else target.setRangeText("\n", target.selectionStart, target.selectionEnd, "end");
  }, true);
}
