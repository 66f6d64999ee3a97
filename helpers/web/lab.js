// In JupyterLab the work is also kept in a file beside the notebooks, so that it outlives the
// browser's storage, and follows the student to another port or another browser.
const LAB_FILE = "my-answers.json";

async function askJupyter(path, options = {}) {
  const xsrf = /(?:^|; )_xsrf=([^;]*)/.exec(document.cookie)?.[1] ?? "";
  const headers = { "X-XSRFToken": xsrf };
  if (jupyter.token) headers.Authorization = `token ${jupyter.token}`;
  const address = `${jupyter.baseUrl}api/contents/${path}`;
  const response = await fetch(address, { headers, cache: "no-store", ...options });
  if (!response.ok) throw new Error(`Jupyter answered “${response.statusText}”`);
  return response.json();
}

async function syncLabFile() {
  const before = work.problems.file;
  let unread; // the file's text, until it has been taken in
  try {
    const exists = (await askJupyter("")).content.some(({ name }) => name === LAB_FILE);
    const saved = exists && (await askJupyter(`${LAB_FILE}?type=file&format=text`)).content;
    unread = saved;
    if (saved) work.absorb(saved);
    unread = "";
    const content = work.text();
    if (content !== saved && (exists || work.records.size)) {
      const body = JSON.stringify({ type: "file", format: "text", content });
      await askJupyter(LAB_FILE, { method: "PUT", body });
    }
    delete work.problems.file;
  } catch (error) {
    let reason = error instanceof TypeError ? "Jupyter is not running" : error.message;
    if (unread) reason += ". Rename that file, and a new one will be made";
    work.problems.file = `Your answers cannot be written to ${LAB_FILE}: ${reason}.`;
  }
  if (work.problems.file !== before) work.tell();
}

if (jupyter && !work.inLab) {
  work.inLab = true;
  let queue = (work.ready = syncLabFile());
  let timer;
  const syncSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => { queue = queue.then(syncLabFile); }, 400);
  };
  work.watch(syncSoon);
  addEventListener("focus", syncSoon);
}
