// Checking: the least sure decisions first, the corrections made so far, and their file.

const QUEUE_SHOWN = 12;
const LOG_SHOWN = 20;
// That a description is new is seldom worth a look: there are thousands, and most are mentioned once.
const QUEUES = {
  links: mention => mention.antecedent !== null || mention.level !== NOMINAL,
  pronouns: mention => mention.level >= PRONOUN,
  names: mention => mention.level === NAME,
};

const spanKey = ({ start, end }) => `${start}:${end}`;

class Queue {
  #session;
  #parts;
  #isOpen = false;
  #visited = new Set(); // spans, which outlast the objects when the server answers
  #sorted = new WeakMap(); // of a Chains: its mentions, the least sure first
  #logLimit = LOG_SHOWN;

  /** `save()` writes the corrections file, which may be for more documents than this one. */
  constructor(session, parts, save) {
    this.#session = session;
    this.#parts = parts;
    parts.queueKind.addEventListener("change", () => this.#draw());
    parts.nextDoubt.addEventListener("click", () => this.next());
    parts.undo.addEventListener("click", () => this.undo());
    parts.redo.addEventListener("click", () => this.redo());
    parts.saveCorrections.addEventListener("click", save);
    parts.openCorrections.addEventListener("click", () => parts.correctionsFile.click());
    parts.correctionsFile.addEventListener("change", () => this.#load());
    session.on("chains marks", () => this.#draw());
    session.on("choice", () => this.#drawDoubts());
    this.#draw();
  }

  open() {
    this.#isOpen = true;
    this.#session.mark({ isChecking: true });
  }

  close() {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#session.mark({ isChecking: false });
  }

  /** Passes over the choice, and goes to the least sure decision that has not been looked at. */
  next() {
    if (this.#session.place) this.#visited.add(spanKey(this.#session.place));
    const [doubt] = this.#doubts(1);
    if (doubt) this.#choose(doubt);
    else this.#session.emit("status", "Nothing is left to check.");
  }

  undo() {
    const correction = this.#session.corrections.at(-1);
    if (!correction) return;
    this.#session.undo();
    this.#visited.delete(spanKey(this.#goTo(correction)));
    this.#drawDoubts();
    this.#session.emit("status", `Undone: ${describeCorrection(this.#session.text, correction)}.`);
  }

  redo() {
    const correction = this.#session.undone.at(-1);
    this.#session.redo();
    if (correction) this.#goTo(correction);
  }

  #doubts(most) {
    const { chains, markedType, shown } = this.#session;
    const kind = this.#parts.queueKind.value;
    const isWanted = entity => (!markedType || entity?.type === markedType) && (!shown || shown.has(entity?.id));
    const isOpen = item => item.confidence !== 1 && !this.#visited.has(spanKey(item));
    const leastSureFirst = items => items.toSorted((one, other) => (one.confidence ?? 0) - (other.confidence ?? 0));
    if (kind === "speakers") return leastSureFirst(chains.quotations.filter(isOpen)).slice(0, most);
    if (!this.#sorted.has(chains)) this.#sorted.set(chains, leastSureFirst(chains.originals));
    const doubts = [];
    for (const mention of this.#sorted.get(chains)) {
      if (mention.entity && isWanted(mention.entity) && QUEUES[kind](mention) && isOpen(mention)) doubts.push(mention);
      if (doubts.length === most) break;
    }
    return doubts;
  }

  #choose(item) {
    this.#session.choose(item.entity ? { mention: item } : { quotation: item });
  }

  /** Chooses what a correction is about, and returns its span. */
  #goTo(correction) {
    const { text, chains } = this.#session;
    const span = spanOf(text, correction[PLACES[correction.kind][0]]);
    const item = correction.kind === "speaker" ? chains.quotationAt(span) : chains.mentionAt(span);
    if (item) this.#choose(item);
    else if (span.end <= text.length) this.#session.choose({ span });
    return span;
  }

  /** Adds the corrections of a file to those that are here. */
  async #load() {
    const session = this.#session;
    const input = this.#parts.correctionsFile;
    try {
      const filed = readCorrectionsFile(await input.files[0].text());
      const ids = [undefined, null, session.about.id, session.about.title];
      const own = filed.filter(({ document }) =>
        ids.includes(typeof document === "number" ? String(document) : document),
      );
      const had = new Set([...session.about.corrections, ...session.corrections].map(signature));
      const added = own.map(({ document, ...correction }) => correction).filter(each => !had.has(signature(each)));
      session.replaceCorrections([...session.corrections, ...added]);
      const others = own.length < filed.length ? ` ${filed.length - own.length} more are for other documents.` : "";
      session.emit("status", `Added ${counted(added.length, "correction")}.${others}`);
    } catch (error) {
      session.emit("status", error.message);
    }
    input.value = "";
  }

  #draw() {
    const { corrections, undone, about, isKept, isServed } = this.#session;
    const parts = this.#parts;
    parts.correctionCount.textContent = corrections.length || "";
    if (!this.#isOpen) return;
    parts.undo.disabled = !corrections.length;
    parts.saveCorrections.disabled = !corrections.length && !about.corrections.length;
    parts.redo.disabled = !undone.length;
    const showMore = () => {
      this.#logLimit += 5 * LOG_SHOWN;
      this.#draw();
    };
    const notes = [
      !corrections.length && "None yet. Choose a mention, and correct it beside the text.",
      about.corrections.length && `The document came with ${counted(about.corrections.length, "correction")}.`,
      corrections.length &&
        !isServed &&
        "Names, groups and rewriting follow once “antecede correct” applies the saved file.",
    ];
    redraw(
      parts.log,
      !isKept && h("p", { class: "notice" }, "This browser cannot keep your corrections. Save them before you leave."),
      buttonList(
        corrections
          .slice(-this.#logLimit)
          .reverse()
          .map(each => this.#logRow(each)),
      ),
      moreButton(corrections.length - this.#logLimit, showMore),
      h("p", { class: "quiet" }, present(notes).join(" ")),
    );
    this.#drawDoubts();
  }

  #drawDoubts() {
    if (!this.#isOpen) return;
    const rows = this.#doubts(QUEUE_SHOWN).map(item => this.#doubtRow(item));
    redraw(this.#parts.queue, rows.length ? buttonList(rows) : h("p", { class: "quiet" }, "Nothing is left to check."));
  }

  #doubtRow(item) {
    const { text, chains, place } = this.#session;
    const isNew = item.entity && !chains.antecedentOf(item);
    const verdict = isNew ? "new" : (surviving(item.entity ?? item.speaker)?.name ?? "no speaker");
    return h(
      "button",
      {
        type: "button",
        "data-key": spanKey(item),
        "aria-current": String(item === place),
        onclick: () => this.#choose(item),
      },
      item.entity ? text.excerpt(item, 28) : h("span", { class: "excerpt" }, text.words(item, 80)),
      h("small", null, present([item.confidence !== null && percent(item.confidence), verdict]).join(" · ")),
    );
  }

  #logRow(correction) {
    const problem = this.#session.chains.problems.get(correction);
    return h(
      "button",
      { type: "button", onclick: () => this.#goTo(correction) },
      h("span", null, describeCorrection(this.#session.text, correction)),
      problem && h("small", { class: "problem" }, `Not applied: ${problem.replace(/^.* does not apply: /, "")}`),
    );
  }
}
