// The rewritten text, with each edit beside its original. A long text is shown a page at a time.

const PAGE_LENGTH = 12_000; // characters

class RewrittenView {
  #session;
  #parts;
  #onPick;
  #pages = [[]]; // of blocks
  #page = 0;
  #isOpen = false;

  /** `onPick(mention)` may take a click for itself, by returning true. */
  constructor(session, parts, onPick, signal) {
    this.#onPick = onPick;
    this.#session = session;
    this.#parts = parts;
    for (const block of session.text.blocks) {
      if (block.start - this.#pages.at(-1)[0]?.start > PAGE_LENGTH) this.#pages.push([]);
      this.#pages.at(-1).push(block);
    }
    parts.threshold.value = session.threshold;
    parts.threshold.hidden = !session.chains.data.rewriting.is_adjustable;
    parts.threshold.addEventListener("input", () => {
      session.threshold = parts.threshold.valueAsNumber;
      session.emit("choice");
    });
    parts.copy.addEventListener("click", () => this.#copy());
    parts.saveRewritten.addEventListener("click", () => {
      download(`${session.fileStem}.rewritten.txt`, this.text(), "text/plain");
    });
    session.on("chains choice", () => this.#draw());
    addEventListener("beforeprint", () => this.#draw(session.text.blocks), { signal });
    addEventListener("afterprint", () => this.#draw(), { signal });
  }

  /** The offset at which the page in view begins. */
  get top() {
    return this.#pages[this.#page][0]?.start ?? 0;
  }

  open(offset) {
    this.#isOpen = true;
    this.reveal({ start: offset });
  }

  close() {
    this.#isOpen = false;
  }

  reveal({ start }) {
    const page = Math.max(0, firstWhere(this.#pages, blocks => blocks[0]?.start > start) - 1);
    this.#turnTo(page);
    const { rewritten } = this.#parts;
    const block = firstWhere(this.#pages[page], each => each.end > start);
    const target = rewritten.querySelector(".current") ?? rewritten.querySelectorAll("p:not(.notice)")[block];
    if (!target) return;
    const [box, frame] = [target.getBoundingClientRect(), rewritten.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom) rewritten.scrollTop += box.top - frame.top - frame.height / 3;
  }

  /** The whole text, as `rewrite` gives it at the slider's threshold. */
  text() {
    const { source } = this.#session.text;
    let [rewritten, place] = ["", 0];
    for (const edit of this.#made()) {
      rewritten += source.slice(place, edit.start) + edit.text;
      place = edit.end;
    }
    return rewritten + source.slice(place);
  }

  #made() {
    return this.#session.chains.edits.filter(edit => isMade(edit, this.#session.threshold));
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.text());
      this.#session.emit("status", "The rewritten text is copied.");
    } catch {
      this.#session.emit("status", "This browser does not let the page copy. Use Save instead.");
    }
  }

  #turnTo(page) {
    if (page !== this.#page) this.#parts.rewritten.scrollTop = 0;
    this.#page = page;
    this.#draw();
  }

  #draw(blocks = this.#pages[this.#page]) {
    if (!this.#isOpen) return;
    const { threshold, chains, isAhead, isServed } = this.#session;
    const parts = this.#parts;
    parts.thresholdValue.textContent = `${Math.round(threshold * 100)}%`;
    parts.editCount.textContent = `${number(this.#made().length)} of ${counted(chains.edits.length, "edit")}`;
    const notice = "Your corrections are not in this yet. Save them, and apply them with “antecede correct”.";
    redraw(
      parts.rewritten,
      isAhead && !isServed && h("p", { class: "notice" }, notice),
      blocks.map(block => furnished(blockElement(this.#session.text, block, false), null, this.#content(block))),
    );
    const [page, pages] = [this.#page, this.#pages.length];
    redraw(
      parts.pager,
      pages > 1 && [
        button("Previous page", () => this.#turnTo(page - 1), { disabled: page === 0 }),
        h("span", null, `${page + 1} of ${pages}`),
        button("Next page", () => this.#turnTo(page + 1), { disabled: page === pages - 1 }),
      ],
    );
  }

  #content(block) {
    const { text, chains, threshold } = this.#session;
    const items = [...startingIn(chains.edits, block), ...startingIn(chains.skipped, block)];
    const content = [];
    let place = block.start;
    for (const item of items.sort(inTextOrder)) {
      const isOfAVerb = item.mention && item.mention.start !== item.start;
      if (item.start < place || (isOfAVerb && !isMade(item, threshold))) continue;
      content.push(text.shown.slice(place, item.start), this.#item(item));
      place = item.end;
    }
    return [...content, text.shown.slice(place, block.end)];
  }

  /** An edit, or a pronoun that is left alone. */
  #item(item) {
    const session = this.#session;
    const mention = item.mention ?? session.chains.mentionAt(item);
    const choice = mention?.entity ? { mention } : { span: { start: item.start, end: item.end } };
    const original = session.text.shown.slice(item.start, item.end);
    const current = (mention ?? item).start === session.place?.start ? " current" : "";
    const onclick = () => (choice.mention && this.#onPick(mention)) || session.choose(choice);
    if (!isMade(item, session.threshold)) {
      return h("span", { class: `kept${current}`, title: rewritingOf(session, item), onclick }, original);
    }
    return h(
      "span",
      { class: `edit${current}`, style: mention.entity && session.tint(mention.entity), onclick },
      h("del", null, original),
      " ",
      h("ins", null, item.text),
      h("small", null, percent(item.confidence)),
    );
  }
}

function isMade(item, threshold) {
  return !item.reason && item.confidence >= threshold;
}

/** What rewriting does at a place, in a sentence; or null if it has no business there. */
function rewritingOf({ chains, threshold }, { start, end }) {
  const at = items => startingIn(items, { start, end: start + 1 }).find(each => each.end >= end);
  const [edit, skipped] = [at(chains.edits), at(chains.skipped)];
  if (!edit) return skipped ? `Rewriting leaves it alone: ${skipped.reason}.` : null;
  const sure = percent(edit.confidence);
  if (isMade(edit, threshold)) return `Rewriting puts “${edit.text}” here, and is ${sure} sure of that name.`;
  return `Rewriting leaves it alone: “${edit.text}” is only ${sure} likely, which is below the threshold.`;
}
