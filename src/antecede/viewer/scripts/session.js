// The state of one open document. The parts of the page change it, and listen for these events:
//   "chains": a correction changed them.   "choice": something else is chosen.   "marks": other entities are marked.
//   "reveal": the choice should be brought into view.   "status": there is something to tell the reader.

const HUES = [255, 28, 150, 325, 80, 200, 295, 120, 355, 55];
const FEW_ENTITIES = 40; // with more, only names and the commonest get a colour

const byMentions = (one, other) => other.mentions.length - one.mentions.length;

/** The corrections that were made on the page for a document, after those that it came with. */
function keptCorrections(about) {
  const kept = storage.get(about.key);
  const included = new Set(about.corrections.map(signature));
  if (!Array.isArray(kept?.corrections)) return [];
  const valid = kept.corrections.filter(isCorrection);
  // A page that was written again from the corrected document already has the earlier ones.
  return kept.after === about.corrections.length ? valid : valid.filter(each => !included.has(signature(each)));
}

class Session {
  choice = {}; // a `mention`, a `quotation`, or any `span` of the text; perhaps with a `note`
  markedType = ""; // if set, only entities of this type are listed and marked
  isChecking = false; // so even what is mentioned once is marked
  isKept = true; // whether the browser has stored the corrections
  undone = [];
  #listeners = { chains: [], choice: [], marks: [], reveal: [], status: [] };
  #original;
  #latest = null; // the server's last answer
  #askLibrary;
  #request = null;

  /** `askLibrary(corrections, signal)` gives the data with corrections applied. Only a served page has it. */
  constructor(about, data, askLibrary = null) {
    this.about = about;
    this.setup = data.setup;
    this.text = new SourceText(data.text);
    this.threshold = data.rewriting.threshold;
    this.chapters = data.chapters.start.map((start, row) => ({
      start: this.text.fromPoint(start),
      title: data.chapters.title[row],
      part: data.chapters.part[row],
    }));
    this.differences = data.differences?.map(([kind, start, end, detail]) => ({
      kind,
      detail,
      ...spanOf(this.text, [start, end]),
    }));
    this.shown = data.shown && new Set(data.shown);
    this.isServed = askLibrary !== null;
    this.#askLibrary = askLibrary;
    this.chains = this.#original = new CorrectedChains(data, this.text);
    this.hues = huesOf(this.listed());
    this.corrections = [];
    this.restore();
  }

  on(events, listener) {
    for (const event of events.split(" ")) this.#listeners[event].push(listener);
  }

  emit(event, ...details) {
    for (const listener of this.#listeners[event]) listener(...details);
  }

  /** The entity of the chosen mention, or the speaker of the chosen quotation. */
  get entity() {
    return this.choice.mention?.entity ?? surviving(this.choice.quotation?.speaker);
  }

  get place() {
    return this.choice.mention ?? this.choice.quotation ?? this.choice.span;
  }

  /** Whether there are corrections that the library has not yet followed up. */
  get isAhead() {
    return this.chains.applied.length < this.corrections.length;
  }

  get fileStem() {
    return this.about.title.replace(/^.*[\\/]/, "").replace(/\.\w{1,9}$/, "") || "text";
  }

  choose(choice, { reveal = true } = {}) {
    this.choice = choice;
    this.emit("choice");
    if (reveal && this.place) this.emit("reveal");
  }

  chooseMention(mention, options) {
    if (mention) this.choose({ mention }, options);
  }

  mark(settings) {
    Object.assign(this, settings);
    this.emit("marks");
  }

  isListed(entity) {
    const [first, second] = entity.mentions;
    if (!first) return false;
    const isPlaced = isPinned(first) && !first.constraint.endsWith("confirm");
    if (this.shown) return this.shown.has(entity.id) || isPlaced;
    return Boolean(second) || this.setup.singletons || entity.isNameFixed || isPlaced;
  }

  isMarked(entity) {
    if (entity === this.entity) return true;
    if (this.markedType && entity.type !== this.markedType) return false;
    return (this.isChecking && !this.shown) || this.isListed(entity);
  }

  listed() {
    return this.chains.entities.filter(entity => this.isListed(entity));
  }

  /** The style that gives an element an entity's colour. */
  tint(entity) {
    const hue = this.hues.get(entity.id) ?? (this.#original.byId.has(entity.id) ? null : (entity.id * 47) % 360);
    return hue === null ? "--hue:80;--colourful:.12" : `--hue:${hue};--colourful:1`;
  }

  correct(correction) {
    this.undone = [];
    this.replaceCorrections([...this.corrections, correction]);
  }

  undo() {
    if (!this.corrections.length) return;
    this.undone.push(this.corrections.at(-1));
    this.replaceCorrections(this.corrections.slice(0, -1));
  }

  redo() {
    if (this.undone.length) this.replaceCorrections([...this.corrections, this.undone.pop()]);
  }

  replaceCorrections(corrections) {
    this.isKept = storage.set(this.about.key, { after: this.about.corrections.length, corrections });
    this.#take(corrections);
  }

  /** Takes up the stored corrections: those of an earlier visit, or of another tab. */
  restore() {
    this.#take(keptCorrections(this.about));
  }

  /** The document as a corrections file has it. */
  filed() {
    const { text, chains } = this;
    const entityAt = anchor => chains.mentionAt(spanOf(text, anchor))?.entity;
    // A later correction may have brought a mention back to the entity that it was moved away from.
    const isLapsed = each =>
      each.away_from && entityAt(each.mention) && entityAt(each.mention) === entityAt(each.away_from);
    const corrections = [...this.about.corrections, ...this.corrections].map(each => {
      return isLapsed(each) ? { ...each, away_from: null } : each;
    });
    return { id: this.about.id, text: text.source, scheme: this.setup.scheme, corrections };
  }

  close() {
    this.#request?.abort();
  }

  #take(corrections) {
    this.corrections = corrections;
    this.#show();
    this.#request?.abort();
    if (this.isServed && this.isAhead) this.#followUp(corrections);
  }

  #show() {
    this.chains = this.#latest?.leadsTo(this.corrections) ? this.#latest : this.#original;
    this.chains.show(this.corrections);
    const place = this.place && { start: this.place.start, end: this.place.end };
    if (this.choice.quotation) {
      this.choice = { quotation: this.chains.quotationAt(place) };
    } else if (place) {
      const mention = this.chains.mentionAt(place);
      this.choice = mention ? { mention } : { span: place };
    }
    this.emit("chains");
  }

  async #followUp(corrections) {
    const { signal } = (this.#request = new AbortController());
    try {
      const { data, problems } = await this.#askLibrary(corrections, signal);
      if (signal.aborted) return;
      this.#latest = new CorrectedChains(data, this.text, corrections, problems);
      this.#show();
    } catch (error) {
      if (!signal.aborted)
        this.emit("status", `Your correction is kept, but names have not followed it. ${error.message}`);
    }
  }
}

/** The most mentioned entities get the most different colours. */
function huesOf(entities) {
  const coloured = entities.toSorted(byMentions).filter((entity, rank) => {
    return entities.length <= FEW_ENTITIES || entity.isNamed || rank < HUES.length;
  });
  return new Map(
    coloured.map((entity, rank) => [entity.id, HUES[rank % HUES.length] + 9 * Math.floor((rank % 30) / 10)]),
  );
}
