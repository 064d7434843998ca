// The start of a page that was written to a file: its one document, or the index of several.

const DOCUMENTS_AT_A_TIME = 200;

const documents = [...document.querySelectorAll("script.about")].map(element => ({
  about: JSON.parse(element.textContent),
  data: () => JSON.parse(element.nextElementSibling.textContent), // only the open document's is read
  unstored: null, // corrections that the browser could not store, which have to outlast a visit to the index
}));
const [index, stage, filter, rows] = ["#index", "#stage", "#filter", "#documents"].map(id =>
  document.querySelector(id),
);
let viewer = null;
let limit = DOCUMENTS_AT_A_TIME;

function correctionCount({ about, unstored }) {
  return about.corrections.length + (unstored ?? keptCorrections(about)).length;
}

function openSession(entry) {
  const session = new Session(entry.about, entry.data());
  if (entry.unstored) session.replaceCorrections(entry.unstored);
  session.on("chains", () => (entry.unstored = session.isKept ? null : session.corrections));
  return session;
}

function saveAll() {
  const filed = documents.filter(correctionCount).map(entry => openSession(entry).filed());
  download("corrections.json", correctionsFile(filed, { isAlone: false }), "application/json");
}

/** Opens the document with this number, from 1; or else the index. */
function show(place) {
  const entry = documents[documents.length === 1 ? 0 : place - 1];
  viewer?.close();
  index.hidden = Boolean(entry);
  if (!entry) return drawIndex();
  const buttons = [
    button("‹", () => go(place - 1), { "aria-label": "Previous document", disabled: place === 1 }),
    button(`Index: ${number(place)} of ${number(documents.length)}`, () => go(0)),
    button("›", () => go(place + 1), { "aria-label": "Next document", disabled: place === documents.length }),
  ];
  viewer = new Viewer(stage, openSession(entry), documents.length === 1 ? {} : { buttons, save: saveAll });
}

function go(place) {
  if (location.protocol !== "about:") history.pushState(null, "", `#${place || ""}`);
  show(place);
}

function drawIndex() {
  document.title = "Antecede";
  document.querySelector("#total").textContent = counted(documents.length, "document");
  const query = folded(filter.value);
  const found = [...documents.entries()].filter(([, { about }]) =>
    folded([about.title, ...about.names].join(" ")).includes(query),
  );
  const row = ([place, entry]) => {
    const { title, words, entities, names } = entry.about;
    const corrections = correctionCount(entry);
    const counts = [
      counted(words, "word"),
      counted(entities, "entity", "entities"),
      corrections && counted(corrections, "correction"),
    ];
    return h(
      "button",
      { type: "button", onclick: () => go(place + 1) },
      h("span", { class: "name" }, title),
      h("span", null, names.join(", ")),
      h("small", null, present(counts).join(" · ")),
    );
  };
  const showMore = () => {
    limit += DOCUMENTS_AT_A_TIME;
    drawIndex();
  };
  redraw(rows, buttonList(found.slice(0, limit).map(row)), moreButton(found.length - limit, showMore));
}

const showAddressed = () => show(Number(location.hash.slice(1)));
filter.addEventListener("input", drawIndex);
document.querySelector("#save").addEventListener("click", saveAll);
addEventListener("popstate", showAddressed);
showAddressed();
