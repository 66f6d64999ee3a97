// Read a typed answer, and compare it with the range that Python accepts (see Blank.key).
// The book, the notebooks, homework and quiz export all run this file. No metric is calculated here.

const NUMBER_WORDS = `zero one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const PART_WORDS = { half: 2, third: 3, quarter: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10 };
// Other words are taken for labels and units, and skipped. These would change the meaning.
const NOT_A_LABEL = new RegExp(String.raw`\b(not?|isnt|never|but|less|fewer|lower|smaller|below|under|most|up to`
  + String.raw`|twice|double|squared|odds|(thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million)\b|\d([a-z]|o+)\b`);
const NO_VALUE = new RegExp(String.raw`\b(undef\w*|not defined|not a number|no value|does not exist|indeterminate|nan|n/?a`
  + String.raw`|divi(sion|de|ding) by (zero|0)|(cannot|cant) be (calculat|comput)ed)\b|#div/0`, "g");
const NOISE = 1e-9;

// Write each way of saying a thing in one way.
function standardSpelling(typed) {
  return typed
    .replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2").replace(/[⁰¹²³⁴-⁹]+/g, "^$&").normalize("NFKC").toLowerCase()
    .replace(/(\d)['’\s](?=\d{3}(?!\d))/g, "$1").replace(/(\d)·(?=\d)/g, "$1.")
    .replace(/\p{Cf}|["'“”„‘’«»`$£€!?]|^[\s*]+|[\s*.]+$/gu, "").replace(/\s+/g, " ")
    .replace(/[−‐–—]/g, "-").replace(/([a-z])(-(?=[a-z])| - )/g, "$1 ").replace(/-(in|of)-/, " $1 ")
    .replace(/\[/g, "(").replace(/]/g, ")").replace(/[⁄∕÷]|divided by/g, "/")
    .replace(/\([a-z ]+\)|\bf1\b/g, (label) => (/undefined|nan/.test(label) ? label : " "))
    .replace(NO_VALUE, "undefined").replace(/np\.(float|int)64/g, "")
    .replace(/\b[a-z]+\b/g, (word) => (NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) : word))
    .replace(/ (to )?\d ?(d\.?p|s\.?f|decimal places?|sig[a-z]* fig[a-z]*)\b/, "")
    .replace(/^(.*?(?:\d|undefined).*?) (because|since|as) .*/, "$1")
    .replace(/(\d+ )?\b([a-z]+?)s?\b/g, (all, n, word) => (PART_WORDS[word] > 0 ? `${n ?? 1}/${PART_WORDS[word]}` : all))
    .replace(/per ?cent\b/g, "%").replace(/^% ?([\d.,]+)$/, "$1%").replace(/\*\*/g, "^")
    .replace(/\bplus\b/g, "+").replace(/\b(minus|negative) (?=\d)/g, "-").replace(/sqrt|(square )?root( of)?/g, "√")
    .replace(/([\d)%]) ?(x|×|times) ?(?=[\d(.])/g, "$1*").replace(/(\d+) (\d+ ?\/ ?\d+)/g, "($1+$2)")
    .replace(/<=/g, "<").replace(/[=-]>/g, "=").replace(/(\d%? ?)>=? ?[a-z]+$/, "$1<").replace(/>=?|[≥⩾~]|< ?[a-z]+$/g, " ");
}

// "1,500" is fifteen hundred if its digits are `grouped`, and otherwise one and a half.
function readNumber(token, grouped) {
  const groups = /^([1-9]\d{0,2}([,.])\d{3}(?:\2\d{3})*)(?:[,.](\d+))?$/.exec(token);
  const text = grouped && groups ? `${groups[1].replace(/\D/g, "")}.${groups[3] ?? ""}` : token.replace(",", ".");
  const [, decimals = "", power = 0] = /(?:\.(\d*))?(?:e(.+))?$/.exec(text);
  return { value: Number(text), step: 10 ** (power - decimals.length) };
}

// Work out a number or a sum. `step` is the size of the last digit, or 0 if the value is exact.
function readSum(text, grouped) {
  const tokens = text.match(/[\d.,]*\d(e-?\d+)?|\S/g) ?? [];
  const steps = [];
  const take = (...signs) => signs.includes(tokens[0]) && tokens.shift();
  let broken = false;
  function factor() {
    if (take("-")) return -factor();
    if (take("+")) return factor();
    if (take("√")) return Math.sqrt(factor());
    let value;
    if (take("(")) {
      value = sum();
      if (!take(")")) broken = true;
    } else {
      const number = readNumber(tokens.shift() ?? "?", grouped);
      if (Number.isNaN(number.value)) broken = true;
      steps.push(number.step);
      value = number.value;
    }
    if (take("%")) value /= 100;
    return take("^") ? value ** factor() : value;
  }
  function product() {
    let value = factor();
    for (let sign; (sign = take("*", "/")); ) value = sign === "*" ? value * factor() : value / factor();
    return value;
  }
  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-")); ) value += sign === "+" ? product() : -product();
    return value;
  }
  const value = sum();
  if (broken || tokens.length || Math.abs(value) === Infinity) return [];
  if (Number.isNaN(value)) return [{ value: null }];
  const rounded = Math.min(...steps) < 1; // a sum of decimals is taken to have rounded terms
  if (steps.length > 1 || text.includes("√")) return [{ value, step: rounded ? 0.001 : 0, isSum: true, rounded }];
  return [{ value, step: text.includes("%") ? steps[0] / 100 : steps[0] }];
}

// Return every value that one side of an "=" may mean. A value of null is undefined.
function readSide(side, unit) {
  if (/\bundefined\b/.test(side)) return /[1-9]|not undefined/.test(side) ? [] : [{ value: null }];
  if (unit !== "share") side = side.replace(/(%|\/\d+) of (?=\d)/, "$1*");
  if (NOT_A_LABEL.test(side.replace(/\de-?\d/, "")) || (unit !== "share" && /^[^*]*%[^*]*$/.test(side))) return [];
  const text = side
    .replace(/% of [^%]*$/, "%")
    .replace(/^([\p{L}:\s]*[\d.,]+)[\p{L}\s]*?(?:of|in|per|over|every)[\p{L}\s]*([\d.,]+[\p{L}\s]*)$/u, unit === "count" ? "$1" : "$1/$2")
    .replace(/(\de-?\d)|\/? ?\p{L}+:?|[.,;](?!\d)/gu, (all, power) => power ?? " ");
  const readings = [false, true].flatMap((grouped) => readSum(text, grouped));
  return readings.flatMap((reading) => {
    const { value, step, isSum } = reading;
    if (value === null || (unit === "share" && text.includes("%"))) return [reading];
    const plain = { ...reading, step: unit === "count" ? 0 : Math.min(step, 0.01) };
    if (unit !== "share") return [plain];
    const percentage = { ...reading, value: value / 100, step: isSum ? step : step / 100 };
    return value > 1 ? [percentage] : isSum ? [plain] : [percentage, plain];
  });
}

// Return the readings of an answer, or else the reason why it has none. This needs no key.
function readAnswer(typed, unit) {
  const sides = (typed.length > 300 ? "" : standardSpelling(typed))
    .replace(/([\p{L}\d%]) \(([^()]*)\)$/u, (all, end, aside) => (/^(?!or\b).*[a-z]/.test(aside) ? end : `${end}=${aside}`))
    .split(/[=≈≃→⇒]|[,;] |\b(?:or|so|which is|i\.e)\b/)
    .filter((side) => /\d|undefined/.test(side))
    .map((side) => readSide(side, unit));
  const readings = sides.pop() ?? [];
  if (!readings.length) {
    const examples = { share: "12.5%, 0.125 or 1/8", number: "0.125 or 1/8", count: "12" }[unit];
    return { fault: `I cannot read “${typed}”. Type one number, such as ${examples}, or “undefined”.` };
  }
  const agree = (a, b) => (a.value === null || b.value === null ? a.value === b.value
    : Math.abs(a.value - b.value) <= Math.max(a.step, b.step, a.rounded ? Math.abs(a.value) / 100 : 0) + NOISE);
  if (sides.some((side) => side.length && !side.some((a) => readings.some((b) => agree(a, b))))) {
    return { fault: `The numbers in “${typed}” are not equal. Check them, or type only your final answer.` };
  }
  return { readings };
}

// Whether a reading is what is left of a number when its later digits are dropped.
function cutShort({ value, step }, exact) {
  const dropped = (exact - value) * Math.sign(exact);
  return dropped > 0 && dropped < step - NOISE;
}

// A reading fits a range if something in it rounds to the reading or, given enough digits, is cut short to it.
function fits(reading, low, high) {
  const { value, step } = reading;
  if (value === null || low === null) return value === low;
  return (step < 0.005 && cutShort(reading, low)) || (value >= low - step / 2 - NOISE && value <= high + step / 2 + NOISE);
}

// Return [verdict, message]. The verdict is "right", "close" (too few digits), "wrong" or "unread".
function judge(typed, { answer, low, high, unit, mistakes }) {
  const { readings, fault } = readAnswer(typed, unit);
  if (fault) return ["unread", fault];
  const slack = Math.max(answer - low, high - answer);
  const slips = (reading) => mistakes
    .filter(([value]) => (value === null ? reading.value === null : fits(reading, value - slack, value + slack)))
    .map(([value, why]) => ({ why, distance: Math.abs(reading.value - value) }));
  const tooRounded = (reading) => reading.step > 0.005 && Math.abs(reading.value - answer) > NOISE
    && (slips(reading).length || Math.abs(reading.value - answer) > 0.05 * Math.abs(answer));

  const right = readings.filter((reading) => fits(reading, low, high));
  if (right.some((reading) => !tooRounded(reading))) return ["right", "✓ Right."];
  const close = ["close", "Close, but too rounded to be sure. Give more digits."];
  if (right.length) return close;
  const [slip] = readings.flatMap(slips).sort((a, b) => a.distance - b.distance);
  if (slip) return ["wrong", `✗ Not yet. ${slip.why}`];
  if (readings[0].value === null) return ["wrong", "✗ Not yet. This one has a value: nothing is divided by zero."];
  const rough = readings.filter(({ value, step }) => value && answer && step > 0.005);
  if (rough.some((reading) => cutShort(reading, answer) || reading.value === Number(answer.toFixed(1)))) return close;
  const near = ({ value, step }) => value && answer && Math.abs(value - answer) < step;
  if (readings.some(near)) return ["wrong", "✗ Not yet. Check your rounding."];
  return ["wrong", "✗ Not yet. Try again, or open the hint."];
}
