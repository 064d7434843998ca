// Corrections in the library's own form, and their file.

const CORRECTIONS_FORMAT = 1;
const PLACES = {
  merge: ["entity", "into"],
  move: ["mention", "to"],
  confirm: ["mention", "to"],
  remove: ["mention"],
  add: ["span", "to"],
  rename: ["entity"],
  speaker: ["quotation", "speaker"],
};

/** A mention, a quotation or any span as a corrections file gives it. */
function anchorOf(text, { start, end, headStart, headEnd }) {
  const anchor = { start: text.toPoint(start), end: text.toPoint(end), text: text.source.slice(start, end) };
  return headEnd == null ? anchor : { ...anchor, head: [text.toPoint(headStart), text.toPoint(headEnd)] };
}

function spanOf(text, anchor) {
  const [start, end] = Array.isArray(anchor) ? anchor : [anchor.start, anchor.end];
  return { start: text.fromPoint(start), end: text.fromPoint(end) };
}

/** Two corrections with one signature do the same. */
function signature(correction) {
  const places = PLACES[correction.kind].map(name => correction[name]);
  const spans = places.map(place => (Array.isArray(place) || !place ? place : [place.start, place.end]));
  return JSON.stringify([correction.kind, spans, correction.name, correction.type ?? null]);
}

/** Takes what `Session.filed` gives. A lone document goes without its id, and so applies whatever it is called. */
function correctionsFile(documents, { isAlone }) {
  const lines = items => `[\n${items.map(item => `  ${JSON.stringify(item)}`).join(",\n")}\n]`;
  const named = id => (isAlone ? undefined : id);
  const corrections = documents.flatMap(({ id, corrections }) =>
    corrections.map(each => ({ document: named(id), ...each })),
  );
  const texts = documents.map(({ id, text, scheme }) => ({ id: named(id), text, scheme }));
  const parts = [
    `"format": ${CORRECTIONS_FORMAT}`,
    `"corrections": ${lines(corrections)}`,
    `"documents": ${lines(texts)}`,
  ];
  return `{\n${parts.join(",\n")}\n}\n`;
}

function saveAlone(session) {
  download(
    `${session.fileStem}.corrections.json`,
    correctionsFile([session.filed()], { isAlone: true }),
    "application/json",
  );
}

function isCorrection(item) {
  const isPlace = place => (Array.isArray(place) ? place : [place?.start, place?.end]).every(Number.isInteger);
  if (!Object.hasOwn(PLACES, item?.kind) || (item.kind === "rename" && typeof item.name !== "string")) return false;
  const [first, second] = PLACES[item.kind].map(name => item[name]);
  return isPlace(first) && ((second == null && item.kind !== "merge") || isPlace(second));
}

function readCorrectionsFile(content) {
  let data = null;
  try {
    data = JSON.parse(content);
  } catch {
    throw new Error("That is not a corrections file: it is not valid JSON.");
  }
  if (data?.format > CORRECTIONS_FORMAT) throw new Error("That file comes from a newer release of Antecede.");
  if (!Array.isArray(data?.corrections) || !data.corrections.every(isCorrection)) {
    throw new Error("That is not a corrections file.");
  }
  return data.corrections;
}
