// Marks an answer as exercises/marking.py and number_parser.py do. A test runs both on the same cases.
const DIGIT = String.raw`\p{Nd}`;
const SIGNS = { "−": "-", "–": "-", "⁄": "/", "÷": "/", ":": "/", "٫": "," };

// Every script's digits lie in runs that begin at zero.
function latinDigits(text) {
  return text.replace(/\p{Nd}/gu, (digit) => {
    let zero = digit.codePointAt(0);
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return (digit.codePointAt(0) - zero) % 10;
  });
}

function plainNumber(text, point, thousands) {
  const whole = `${DIGIT}*|[1-9]${DIGIT}{0,2}(?:[${thousands} ']${DIGIT}{3})+`;
  const pattern = `^([+-]?) ?(${whole})(?:[${point}](${DIGIT}*))?([eE][+-]?${DIGIT}+)? ?(%?)$`;
  const [, sign, digits, decimals = "", exponent = "", percent] = new RegExp(pattern, "u").exec(text.trim()) ?? [];
  if (!digits && !decimals) return NaN;
  const value = Number(latinDigits(`${sign}${digits.replace(/\P{Nd}/gu, "")}.${decimals}${exponent}`));
  return percent ? value / 100 : value;
}

function readNumber(text, point, thousands) {
  const mixed = /^([+-]?)(\p{Nd}+) (\p{Nd}+\/\p{Nd}+)$/u.exec(text);
  if (mixed) return Number(`${mixed[1]}1`) * (Number(latinDigits(mixed[2])) + readNumber(mixed[3], point, thousands));
  const [above, ...below] = text.split("/");
  return plainNumber(above, point, thousands) / plainNumber(below.length ? below.join("/") : "1", point, thousands);
}

function possibleValues(typed) {
  const signed = typed.replace(/[¼-¾⅐-⅞]/g, " $&").normalize("NFKC").replace(/[−–⁄÷:٫]/g, (sign) => SIGNS[sign]);
  const text = signed.replace(/^[=≈~ ]+/, "").trim().replace(/\s+/g, " ");
  return [readNumber(text, ".", ","), readNumber(text, ",", ".")].filter(Number.isFinite);
}

// As `normalise` in engine/vocabulary.py.
function normalised(word) {
  return word
    .replace(/[’‘]/g, "'")
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "")
    .normalize("NFC");
}

const bareWord = (word) => normalised(word.replace(/^[ .`'"“”„]+|[ .`'"“”„]+$/g, "").toLowerCase());

// Returns null for free text, which is not marked.
function isRight({ kind, answer, margin }, given) {
  if (kind === "text") return null;
  if (!given.length) return false;
  if (kind === "number") return possibleValues(String(given)).some((x) => Math.abs(x - answer) <= margin + 1e-9);
  if (kind === "word") return answer.map(bareWord).includes(bareWord(String(given)));
  const chosen = new Set([given].flat());
  return chosen.size === answer.length && answer.every((option) => chosen.has(option));
}

window.gloveLab.isRight = isRight;
