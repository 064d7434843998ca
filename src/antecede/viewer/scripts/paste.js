// The server's own page: a form for a text, and then the viewer on the server's answer.

const EXAMPLES = {
  "A report": {
    text:
      "Halvex Ltd said on Monday that it would buy Norby Mills for £40 million. The company, which makes pumps, has " +
      "been short of castings since its own foundry closed.\n\nMira Okafor, the chief executive, told Jon Berg that " +
      "she wanted to keep the mill open. He has run it for twenty years. " +
      "“I trust her,” Berg said, “and so do my workers.”",
  },
  "A story": {
    scheme: "litbank",
    cast: "Eleanor Vane; Nell\nThomas Vane; Thomas; Tom\nMrs. Harker",
    text:
      "Eleanor Vane had not seen her brother since the winter, and she hardly knew him when he came up the path.\n\n" +
      "“You are thin, Tom,” she said.\n\n“I have been at sea, Nell. Is Mrs. Harker still with you?”\n\n" +
      "“She is in the kitchen. She has kept your room as you left it.”\n\n" +
      "Thomas put down his bag. Mrs. Harker had heard his voice, and she came out with flour on her hands.\n\n" +
      "“I knew you would come back,” she told him.",
  },
  "A meeting": {
    text:
      "Ana: I sent the contract to Priya yesterday. Has she signed it?\n" +
      "Bo: Not yet. She wants her lawyer to read it.\n" +
      "Ana: Can you ask him to hurry? I need it by Friday.\nBo: I will call him today.",
  },
};
const MODEL_NAMES = { default: "Default: quick", large: "Large: more accurate", own: "This server’s own" };
const SERVER_IS_DOWN = "The server does not answer. Start it again with “antecede serve”, and then try once more.";

const settings = JSON.parse(document.querySelector("script.settings").textContent);
const [paste, stage, form, progress, message] = ["#paste", "#stage", "form", "progress", "#message"].map(name => {
  return document.querySelector(name);
});
const fields = form.elements;
let file = null; // the name and the exact text of a dropped file, until the box is edited: a box changes line ends
let request = null;
let viewer = null;

/** The form as a request's body. Each line of the cast is a name and its aliases. */
function body() {
  const lines = fields.cast.value.split("\n").map(line => present(line.split(";").map(name => name.trim())));
  const known = lines.filter(names => names.length).map(([name, ...aliases]) => ({ name, aliases }));
  return {
    text: file?.text ?? fields.text.value,
    id: file?.name ?? "Text",
    known: known.length ? known : null,
    narrator: fields.narrator.value.trim() || null,
    model: fields.model.value,
    scheme: fields.scheme.value,
  };
}

/** The server's answer. Every failure becomes an error that says what to do. */
async function post(path, content, signal) {
  const json = new Blob([JSON.stringify(content)], { type: "application/json" });
  if (json.size > settings.max_body) {
    throw new Error(
      `The text is too long for this server: it takes ${number(json.size)} bytes, and the limit is ` +
        `${number(settings.max_body)}. Split it, or start the server with a larger --max-body.`,
    );
  }
  const response = await fetch(path, { method: "POST", body: json, signal }).catch(() => {
    throw new Error(SERVER_IS_DOWN);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: `it answered with the status ${response.status}` }));
  throw new Error(`The server did not take this: ${detail}.`);
}

/** The page's data, which is the last of the answer's lines. Those before it tell of progress. */
async function askForData(content, signal, onProgress = () => {}) {
  const reader = (await post("view/data", content, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) throw new Error(SERVER_IS_DOWN);
    const [first, ...further] = value.split("\n");
    const lines = [unfinished + first, ...further];
    unfinished = lines.pop();
    for (const line of lines.map(each => JSON.parse(each))) {
      if (line.detail) throw new Error(`The server did not finish: ${line.detail}.`);
      if (line.data) return line;
      onProgress(...line.progress);
    }
  }
}

function tell(words, { isWorking = false, isProblem = false } = {}) {
  message.textContent = words;
  message.classList.toggle("problem", isProblem);
  progress.hidden = fields.stop.hidden = !isWorking;
  progress.removeAttribute("value");
}

async function resolve() {
  request?.abort(); // or a long text's answer would replace a later one's
  const { signal } = (request = new AbortController());
  const content = body();
  if (!content.text.trim()) return tell("Paste a text, drop a file here, or choose an example.", { isProblem: true });
  tell("Reading…", { isWorking: true });
  try {
    const { about, data } = await askForData(content, signal, (read, all) => {
      tell(read < all ? `Reading… ${Math.floor((100 * read) / all)}%` : "Linking…", { isWorking: true });
      if (read < all) progress.value = read / all;
    });
    if (!signal.aborted) showResult(content, about, data);
  } catch (error) {
    if (!signal.aborted) tell(error.message, { isProblem: true });
  }
}

function showResult(content, about, data) {
  const session = new Session(about, data, (corrections, signal) => askForData({ ...content, corrections }, signal));
  const savePage = async () => {
    try {
      const corrections = session.corrections.filter(each => !session.chains.problems.has(each));
      download(`${session.fileStem}.html`, await (await post("view", { ...content, corrections })).blob(), "text/html");
    } catch (error) {
      session.emit("status", error.message);
    }
  };
  tell("");
  paste.hidden = true;
  viewer?.close();
  viewer = new Viewer(stage, session, { buttons: [button("Edit text", showForm), button("Save page", savePage)] });
  history.replaceState({ hasResult: true }, "");
}

function showForm() {
  viewer?.close();
  viewer = null;
  paste.hidden = false;
  document.title = "Antecede";
  history.replaceState(null, "");
  fields.text.focus();
}

function fill({ text = "", cast = "", narrator = "", model, scheme = settings.scheme, name = null }) {
  Object.entries({ text, cast, narrator, scheme }).forEach(([field, value]) => (fields[field].value = value));
  if (settings.models.includes(model)) fields.model.value = model;
  file = name === null ? null : { name, text };
  form.querySelector("details").open ||= Boolean(cast || narrator);
}

function values() {
  const entries = ["text", "cast", "narrator", "model", "scheme"].map(field => [field, fields[field].value]);
  return { ...Object.fromEntries(entries), ...file };
}

const remember = () => storage.set("paste", values()) || storage.set("paste", null);

/** Like the library, this does not guess at an encoding. */
async function openFile(chosen) {
  if (!chosen) return;
  showForm();
  try {
    const bytes = new Uint8Array(await chosen.arrayBuffer());
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2)] ?? "utf-8";
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (text.includes("\0") || text.startsWith("%PDF-")) throw new TypeError("not a text");
    fill({ ...values(), text, name: chosen.name });
    remember();
    tell(`${chosen.name} is ready to resolve.`);
  } catch {
    tell(`${chosen.name} is not plain text in UTF-8. Save it as that, or paste its words here.`, { isProblem: true });
  }
}

fields.model.append(...settings.models.map(name => h("option", { value: name }, MODEL_NAMES[name])));
for (const [name, example] of Object.entries(EXAMPLES)) {
  const onclick = () => {
    fill(example);
    remember();
    tell("");
  };
  document.querySelector("#examples").append(button(name, onclick));
}
fields.text.addEventListener("input", () => (file = null));
fields.text.addEventListener(
  "keydown",
  event => event.key === "Enter" && (event.ctrlKey || event.metaKey) && resolve(),
);
fields.open.addEventListener("click", () => fields.file.click());
fields.file.addEventListener("change", () => openFile(fields.file.files[0]).then(() => (fields.file.value = "")));
fields.stop.addEventListener("click", () => {
  request.abort();
  tell("Stopped.");
});
form.addEventListener("input", remember);
form.addEventListener("submit", event => {
  event.preventDefault();
  resolve();
});
for (const name of ["dragover", "drop"]) {
  addEventListener(name, event => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop") openFile(event.dataTransfer.files[0]);
  });
}
fill(storage.get("paste") ?? {});
if (history.state?.hasResult && fields.text.value) resolve();
