// The text with its mentions and speakers.
//
// All of the text is laid out at once, so that the browser's find, printing and scrolling to a place are exact. Marks
// take no room, and so can come later: first where the reader is, and then everywhere, a few at a time.

const BLOCKS_IN_A_GROUP = 40; // the browser lays out and paints a group on its own
const MARKS_AT_A_TIME = 400;
const LONGEST_HEADING = 120;
const LONGEST_SELECTION = 400; // a longer one is for copying

class Reader {
  #session;
  #element;
  #blocks;
  #mentionOf = new WeakMap(); // of a mark
  #version = 0; // a block that was drawn at an earlier one is out of date

  /** `onPick(mention)` may take a click for itself, by returning true. */
  constructor(session, element, onPick, signal) {
    this.#session = session;
    this.#element = element;
    const headings = new Set(session.chapters.filter(each => each.title).map(each => session.text.blockAt(each.start)));
    this.#blocks = session.text.blocks.map((block, place) => ({
      ...block,
      element: blockElement(session.text, block, headings.has(place)),
      items: [],
      marks: [],
    }));
    for (let first = 0; first < this.#blocks.length; first += BLOCKS_IN_A_GROUP) {
      const group = this.#blocks.slice(first, first + BLOCKS_IN_A_GROUP);
      for (const block of group) this.#build(block, this.#speakers(block));
      element.append(
        h(
          "div",
          { class: "group" },
          group.map(block => block.element),
        ),
      );
    }
    element.classList.toggle("has-speakers", session.chains.quotations.length > 0);

    session.on("chains choice marks", () => {
      this.#version++;
      this.#drawVisible();
    });
    element.addEventListener("scroll", () => this.#drawVisible(), { passive: true });
    element.addEventListener("click", event => this.#click(event, onPick));
    element.addEventListener("mouseover", ({ target }) => {
      target.title = this.#mentionOf.get(target)?.entity?.name ?? target.dataset.speaker ?? "";
    });
    addEventListener("resize", () => this.#drawVisible(), { signal });
    addEventListener("beforeprint", () => this.#blocks.forEach(block => this.#draw(block)), { signal });
    let waiting;
    const noteSelection = () => {
      clearTimeout(waiting);
      waiting = setTimeout(() => this.#chooseSelection(), 150);
    };
    document.addEventListener("selectionchange", noteSelection, { signal });
    this.#drawVisible();
    this.#drawRest(0, signal);
  }

  /** The offset of the first character in view. */
  get top() {
    const block = this.#blocks[this.#blockAt(0)];
    if (!block) return 0;
    const edge = this.#element.getBoundingClientRect().top;
    const offsets = rowsOf(block.start, block.end - block.start);
    return block.start + firstWhere(offsets, start => this.#box({ start, end: start + 1 }).top >= edge);
  }

  isInView(span) {
    const [box, frame] = [this.#box(span), this.#element.getBoundingClientRect()];
    return box.bottom > frame.top && box.top < frame.bottom;
  }

  /** Scrolls a span into view, unless it is well in view. `share` is how far down it should then stand. */
  reveal(span, share = null) {
    if (!this.#blocks.length) return;
    const frame = this.#element.getBoundingClientRect();
    const [box, margin] = [this.#box(span), frame.height / 12];
    if (share === null && box.top >= frame.top + margin && box.bottom <= frame.bottom - margin) return;
    this.#element.scrollTop += box.top - frame.top - frame.height * (share ?? 0.35);
    this.#drawVisible();
  }

  /** The place of the first block that reaches below a height in the view. */
  #blockAt(height) {
    const edge = this.#element.getBoundingClientRect().top + height;
    return firstWhere(this.#blocks, block => block.element.getBoundingClientRect().bottom > edge);
  }

  #drawVisible() {
    const height = this.#element.clientHeight;
    for (const block of this.#blocks.slice(this.#blockAt(-height / 2), this.#blockAt(1.5 * height) + 1))
      this.#draw(block);
    const { quotation, span } = this.#session.choice;
    if (quotation || span) CSS.highlights?.set("chosen", new Highlight(this.#range(quotation ?? span)));
    else CSS.highlights?.delete("chosen");
  }

  /** Marking a block as it is reached would wipe out what the browser's find has just highlighted in it. */
  #drawRest(place, signal) {
    for (let marks = 0; place < this.#blocks.length && marks < MARKS_AT_A_TIME; place++) {
      this.#draw(this.#blocks[place]);
      marks += this.#blocks[place].marks.length + 1;
    }
    if (place === this.#blocks.length) this.#element.dataset.marked = "all";
    else if (!signal.aborted) requestAnimationFrame(() => setTimeout(() => this.#drawRest(place, signal)));
  }

  #draw(block) {
    if (block.version === this.#version) return;
    block.version = this.#version;
    const session = this.#session;
    const mentions = startingIn(session.chains.mentions, block).filter(each => session.isMarked(each.entity));
    const items = [...this.#speakers(block), ...mentions].sort((one, other) => one.start - other.start);
    const isSame = (item, { start, end, label }) => item.start === start && item.end === end && item.label === label;
    if (items.length !== block.items.length || !items.every((item, place) => isSame(item, block.items[place]))) {
      this.#build(block, items);
    }
    const { mention: chosen } = session.choice;
    const antecedent = chosen && session.chains.antecedentOf(chosen);
    mentions.forEach((mention, place) => {
      const mark = block.marks[place];
      const classes = {
        chosen: mention.entity === session.entity,
        current: mention === chosen,
        antecedent: mention === antecedent,
        single: !session.isListed(mention.entity),
      };
      for (const [name, isOn] of Object.entries(classes)) mark.classList.toggle(name, isOn);
      const tint = session.tint(mention.entity);
      if (mark.getAttribute("style") !== tint) mark.setAttribute("style", tint);
      this.#mentionOf.set(mark, mention);
    });
  }

  /** A label for each quotation, unless the one before it in the paragraph has the same speaker. */
  #speakers(block) {
    const labels = [];
    let previous;
    for (const quotation of startingIn(this.#session.chains.quotations, block)) {
      const speaker = surviving(quotation.speaker);
      if (speaker !== previous) {
        const tint = speaker && this.#session.tint(speaker);
        labels.push({ start: quotation.start, end: quotation.end, label: speaker?.name ?? "?", tint });
      }
      previous = speaker;
    }
    return labels;
  }

  /** Fills a block with its text, in which mentions nest. One that crosses another's end is cut short there. */
  #build(block, items) {
    const { shown } = this.#session.text;
    const open = [{ element: document.createDocumentFragment(), end: block.end }];
    let place = block.start;
    const write = end => {
      if (end > place) open.at(-1).element.append(shown.slice(place, end));
      place = end;
    };
    const advance = to => {
      while (open.length > 1 && open.at(-1).end <= to) {
        write(open.at(-1).end);
        open.pop();
      }
      write(to);
    };
    Object.assign(block, { items, marks: [] });
    for (const { start, end, label, tint } of items) {
      advance(start);
      const outer = open.at(-1);
      if (label !== undefined) {
        outer.element.append(
          h("span", { class: "speaker", "data-speaker": label, "data-span": [start, end], style: tint }),
        );
      } else {
        block.marks.push(outer.element.appendChild(document.createElement("mark")));
        open.push({ element: block.marks.at(-1), end: Math.min(end, outer.end) });
      }
    }
    advance(block.end);
    block.element.replaceChildren(open[0].element);
  }

  #range({ start, end }) {
    const range = new Range();
    range.setStart(...this.#point(start, start));
    range.setEnd(...this.#point(end, end - 1));
    return range;
  }

  #box(span) {
    return this.#range(span).getBoundingClientRect();
  }

  /** An offset as a node and an offset in that, taking the node that holds the character at `within`. */
  #point(offset, within) {
    const block = this.#blocks[this.#session.text.blockAt(within)];
    const walker = document.createTreeWalker(block.element, NodeFilter.SHOW_TEXT);
    let [node, start] = [walker.nextNode(), block.start];
    while (start + node.length <= within && walker.nextNode())
      [node, start] = [walker.currentNode, start + node.length];
    return [node, clamp(offset - start, 0, node.length)];
  }

  #click({ target }, onPick) {
    if (!getSelection().isCollapsed && this.#element.contains(getSelection().anchorNode)) return;
    const mention = this.#mentionOf.get(target);
    if (mention && onPick(mention)) return;
    if (mention) this.#session.choose({ mention });
    if (!target.dataset.span) return;
    const [start, end] = target.dataset.span.split(",").map(Number);
    this.#session.choose({ quotation: this.#session.chains.quotationAt({ start, end }) });
  }

  /** Words that are selected become the choice, so that they can be made a mention. */
  #chooseSelection() {
    const selection = getSelection();
    if (selection.isCollapsed || !this.#element.contains(selection.anchorNode)) return;
    const range = selection.getRangeAt(0);
    const block = this.#blocks.find(each => each.element.contains(range.commonAncestorContainer));
    if (!block || range.toString().length > LONGEST_SELECTION) return;
    const before = new Range();
    before.setStart(block.element, 0);
    before.setEnd(range.startContainer, range.startOffset);
    const start = block.start + before.toString().length;
    const span = this.#session.text.wholeWords({ start, end: start + range.toString().length });
    const mention = span && this.#session.chains.mentionAt(span);
    if (span) this.#session.choose(mention ? { mention } : { span }, { reveal: false });
  }
}

function blockElement(text, block, isHeading) {
  const words = text.shown.slice(block.start, block.end);
  if (isHeading && words.length <= LONGEST_HEADING) return h("h2");
  const classes = [/\n[ \t]{2,}|\t/.test(words) && "indented", block.isContinued && "continued"];
  return h("p", { class: present(classes).join(" ") || null });
}
