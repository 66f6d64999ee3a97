// Compare a typed answer with values that Python computed. No metric is calculated here.

// "1,500" may be fifteen hundred or one and a half: return each reading, with its last digit's size.
function readNumber(text) {
  const readings = [];
  if (/^[1-9]\d{0,2}([,.']\d{3})+$/.test(text)) {
    readings.push({ value: Number(text.replace(/\D/g, "")), step: 1 });
  }
  const decimal = /^[-+]?(?=[.,]?\d)\d*(?:[.,](\d*))?$/.exec(text);
  if (decimal) {
    readings.push({ value: Number(text.replace(",", ".")), step: 10 ** -(decimal[1] ?? "").length });
  }
  return readings;
}

// A value of null means undefined, and a step of 0 means exact.
function readAnswer(typed, unit) {
  const text = typed.normalize("NFKC").toLowerCase().trim()
    .replace(/^(about|above|[~≈>=])|(?<=\d) +(flowers|predictions|cells|monocytes|per image)$/g, "")
    .replace(/\s/g, "").replace("−", "-");
  if (/^(undefined|notdefined|nan|0\/0)\.?$/.test(text)) return [{ value: null }];
  const parts = text.split(/[/⁄÷]|outof|of/);
  if (parts.length === 2) {
    const [tops, bottoms] = parts.map(readNumber);
    return tops.flatMap((top) => bottoms.filter((bottom) => bottom.value).map((bottom) => (
      { value: top.value / bottom.value, step: top.step < 1 ? Math.min(top.step / bottom.value, 1e-3) : 0 })));
  }
  const bare = text.replace(/(%|percent)$/, "");
  const plain = readNumber(bare);
  if (unit !== "share") {
    return bare === text ? plain.map((r) => ({ ...r, step: unit === "count" ? 0 : Math.min(r.step, 0.01) })) : [];
  }
  const percents = plain.map((r) => ({ value: r.value / 100, step: r.step / 100 }));
  const fractions = plain.filter((r) => r.value <= 1).map((r) => ({ ...r, step: Math.min(r.step, 0.01) }));
  return bare === text ? [...percents, ...fractions] : percents;
}

// A reading fits a value that rounds to it or, if it has enough digits, is cut short to it.
function fits({ value, step }, target, slack = 0) {
  if (value === null || target === null) return value === target;
  const short = target - value;
  const cutShort = step < 0.005 && short > 0 && short < step - 1e-12;
  return cutShort || Math.abs(short) <= Math.max(step / 2, slack) + 1e-12;
}

function judge(typed, { answer, unit, slack, mistakes }) {
  const readings = readAnswer(typed, unit);
  if (!readings.length) {
    const examples = { share: "12.5%, 0.125 or 1/8", number: "0.125 or 1/8", count: "12" }[unit];
    return ["unread", `I cannot read “${typed}”. Type a number such as ${examples}, or “undefined”.`];
  }
  const right = readings.find((reading) => fits(reading, answer, slack));
  const mistake = mistakes.find(([value]) => (right ? [right] : readings).some((r) => fits(r, value)));
  if (right) {
    const error = Math.abs(right.value - answer);
    const vague = error > 1e-9 && ((mistake && right.step > 0.005) || error > 0.05 * Math.abs(answer));
    return vague ? ["close", "Close, but too rounded to be sure. Give one more digit."] : ["right", "✓ Right."];
  }
  if (mistake) return ["wrong", `✗ Not yet. ${mistake[1]}`];
  if (readings[0].value === null) return ["wrong", "✗ Not yet. This one has a value: nothing is divided by zero."];
  if (answer && readings.some(({ value, step }) => Math.abs(value - answer) < step && value)) {
    return ["wrong", "✗ Not yet. Check your rounding."];
  }
  return ["wrong", "✗ Not yet. Try again, or open the hint."];
}
