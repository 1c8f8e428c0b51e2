// Neighbours, analogies and ratios, from the vectors and counts of recording/word_data.py.
class Refusal extends Error {}

function rowOf(data, typed) {
  data.rows ??= new Map(data.words.map((word, row) => [word, row]));
  const word = normalised(typed.trim());
  const spellings = [typed, word, word.replaceAll("İ", "i").toLowerCase(), word.toLocaleLowerCase("tr")];
  const found = spellings.find((spelling) => data.rows.has(spelling));
  if (found !== undefined) return data.rows.get(found);
  const [held, all] = [data.words.length, data.of].map((count) => count.toLocaleString("en"));
  const scope = held === all ? `${all} words of this text` : `${held} common words that this page holds, of ${all}`;
  throw new Refusal(`“${typed.trim()}” is not among the ${scope}.`);
}

function dot(u, v) {
  let sum = 0;
  for (let n = 0; n < u.length; n++) sum += u[n] * v[n];
  return sum;
}

function unit(vector) {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((x) => x / length);
}

function unitVectors(data) {
  if (!data.units) {
    const bytes = atob(data.int8);
    const all = new Float32Array(bytes.length).map((_, n) => (bytes.charCodeAt(n) << 24) >> 24);
    data.units = data.words.map((_, row) => unit(all.subarray(row * data.dim, (row + 1) * data.dim)));
  }
  return data.units;
}

function nearest(data, vector, count, without) {
  const direction = unit(vector);
  const scored = unitVectors(data).map((other, row) => ({ row, word: data.words[row], cosine: dot(other, direction) }));
  return scored.filter(({ row }) => !without.includes(row)).sort((a, b) => b.cosine - a.cosine).slice(0, count);
}

// 3CosAdd on unit vectors: a is to b as c is to what?
function analogy(data, rows, count, without) {
  if (rows[0] === rows[1]) throw new Refusal("An analogy starts from two different words.");
  const [a, b, c] = rows.map((row) => unitVectors(data)[row]);
  return nearest(data, b.map((x, n) => x - a[n] + c[n]), count, without);
}

// Coordinates on the first two principal components, by power iteration.
function principalPlane(vectors) {
  const mean = vectors[0].map((_, n) => vectors.reduce((sum, vector) => sum + vector[n], 0) / vectors.length);
  let rest = vectors.map((vector) => vector.map((x, n) => x - mean[n]));
  return [0, 1].map(() => {
    let axis = unit(mean.map((_, n) => Math.sin(n + 1)));
    for (let round = 0; round < 50; round++) {
      const scores = rest.map((vector) => dot(vector, axis));
      axis = unit(axis.map((_, n) => rest.reduce((sum, vector, row) => sum + scores[row] * vector[n], 0)));
    }
    const scores = rest.map((vector) => dot(vector, axis));
    rest = rest.map((vector, row) => vector.map((x, n) => x - scores[row] * axis[n]));
    return scores;
  });
}

async function countsOf(data, row) {
  const [, part] = data.parts.findLast(([first]) => first <= row);
  const bytes = Uint8Array.from(atob((await load(part)).rows[row]), (character) => character.charCodeAt(0));
  const counts = new Float64Array(data.words.length);
  for (let n = 0, column = 0; n < bytes.length; n += 3) {
    counts[(column += bytes[n])] = data.values[bytes[n + 1] + 256 * bytes[n + 2]];
  }
  return counts;
}

// Without `probes`, this picks the contexts whose counts are furthest from chance on each side.
async function ratios(data, a, b, probes, count) {
  const [xa, xb] = await Promise.all([a, b].map((row) => countsOf(data, row)));
  const [totalA, totalB] = [data.totals[a], data.totals[b]];
  if (!totalA || !totalB) throw new Refusal(`“${data.words[totalA ? b : a]}” never has another word near it.`);
  const entry = (k) => ({ probe: data.words[k], a: xa[k], b: xb[k], ratio: (xa[k] * totalB) / (xb[k] * totalA) });
  if (probes.length) return probes.map(entry);
  const prior = 2 / (totalA + totalB);
  const score = (k) => {
    const [pa, pb] = [xa[k] / totalA, xb[k] / totalB];
    return (Math.abs(pa - pb) / Math.sqrt(xa[k] + xb[k])) * Math.log((pa + prior) / (pb + prior));
  };
  const seen = data.words.map((_, k) => k).filter((k) => xa[k] + xb[k] && k !== a && k !== b);
  const ranked = seen.sort((i, k) => score(k) - score(i));
  return [...new Set([...ranked.slice(0, count), ...ranked.slice(-count)])].map(entry);
}
