// A student's work: small records under keys, kept in the browser and shared by its tabs.
//
// As text, it is {format, version, since, records: {key: {at, ...}}}, where `at` is the time of
// writing. Of two copies of a record the later wins, and one from before `since`, the last fresh
// start, is dropped. So copies of the work can be merged in any order.
const FORMAT = "Judging Classifiers answers";
const VERSION = 1;

// Return the work that a text holds, or throw an error that says why it holds none.
function readWork(text) {
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    throw new Error(text.includes(FORMAT) ? "it is damaged" : "it holds no answers to this book");
  }
  if (saved?.format !== FORMAT) throw new Error("it holds no answers to this book");
  if (saved.version > VERSION) throw new Error("a newer edition of the book wrote it");
  const isTime = (time) => Number.isInteger(time) && time >= 0 && time < 1e14;
  const isRecord = (record) => isTime(record?.at) && Object.entries(record).every(
    ([name, value]) => name === "at" || typeof value === (name === "done" ? "boolean" : "string"));
  const { version, since, records } = saved;
  const whole = version === VERSION && isTime(since) && records?.constructor === Object;
  if (!whole || !Object.values(records).every(isRecord)) throw new Error("it is damaged");
  return { since, records: new Map(Object.entries(records)) };
}

class Work {
  records = new Map();
  since = 0;
  latest = 0;
  watchers = new Map(); // each with the element that it draws
  problems = {}; // why the work is not being kept, for each place that should keep it
  ready = Promise.resolve(); // settles once the copy outside this page, if any, has been read

  constructor(place) {
    this.place = place;
    this.recall();
    const refresh = () => this.recall() && this.tell();
    addEventListener("storage", refresh);
    addEventListener("pageshow", refresh); // after the Back button
  }

  get(key) {
    return this.records.get(key) ?? {};
  }

  // The [key, record] pairs whose keys start with a prefix.
  under(prefix) {
    return [...this.records].filter(([key]) => key.startsWith(prefix));
  }

  // Later than every record, even one from a computer whose clock is fast.
  now() {
    this.latest = Math.max(Date.now(), this.latest + 1);
    return this.latest;
  }

  set(key, record) {
    this.setAll([[key, record]]);
  }

  setAll(pairs) {
    this.recall();
    for (const [key, record] of pairs) this.records.set(key, { ...record, at: this.now() });
    this.keep();
  }

  startAfresh() {
    this.recall();
    this.since = this.now();
    this.records.clear();
    this.unreadable = false;
    this.keep();
  }

  // Take in another copy of the same work.
  absorb(text) {
    this.recall();
    if (this.merge(readWork(text))) this.keep();
  }

  merge({ since, records }) {
    let changed = since > this.since;
    this.since = Math.max(since, this.since);
    this.latest = Math.max(since, this.latest);
    for (const [key, { at }] of this.records) if (at < this.since) this.records.delete(key);
    for (const [key, record] of records) {
      if (record.at > (this.get(key).at ?? this.since)) {
        this.records.set(key, record);
        this.latest = Math.max(record.at, this.latest);
        changed = true;
      }
    }
    return changed;
  }

  text() {
    const records = Object.fromEntries([...this.records].sort(([a], [b]) => (a < b ? -1 : 1)));
    return JSON.stringify({ format: FORMAT, version: VERSION, since: this.since, records }, null, 1);
  }

  // Merge in what the browser holds, and say whether that changed anything.
  recall() {
    let text;
    try {
      text = localStorage.getItem(this.place);
      return text !== null && text !== this.kept && this.merge(readWork(text));
    } catch (error) {
      this.unreadable = Boolean(text); // and so not to be written over
      this.problems.browser = text
        ? `The work that this browser holds cannot be read: ${error.message}.`
        : "This browser refuses to keep your answers.";
      return false;
    }
  }

  keep() {
    try {
      if (!this.unreadable) {
        this.kept = this.text();
        localStorage.setItem(this.place, this.kept);
        delete this.problems.browser;
      }
    } catch {
      this.problems.browser = "This browser refuses to keep your answers.";
    }
    this.tell();
  }

  // Call a function now, and after every change.
  watch(watcher, element) {
    this.watchers.set(watcher, element);
    watcher();
  }

  stopWatching(container) {
    for (const [watcher, element] of this.watchers) {
      if (element && container.contains(element)) this.watchers.delete(watcher);
    }
  }

  tell() {
    for (const watcher of this.watchers.keys()) watcher();
  }
}

// Jupyter describes itself in the page. Each folder that it serves has work of its own.
const jupyter = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "null");
const work = (window.jcWork ??= new Work(`judging-classifiers ${jupyter?.serverRoot ?? "book"}`));
