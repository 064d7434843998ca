// Lists that lead to places in the text: a book's chapters, and the differences from gold annotation.

const DIFFERENCES_AT_A_TIME = 100;

function chapterAt({ chapters }, offset) {
  return chapters[Math.max(0, firstWhere(chapters, each => each.start > offset) - 1)];
}

function chapterName(chapter) {
  return present([chapter.part, chapter.title || "Opening"]).join(" / ");
}

class ChapterList {
  #session;
  #element;
  #goTo;
  #rows = new Map(); // by chapter

  constructor(session, element, goTo) {
    this.#session = session;
    this.#element = element;
    this.#goTo = goTo;
  }

  open(offset) {
    const parts = Map.groupBy(this.#session.chapters, chapter => chapter.part);
    const sections = [...parts].map(([part, chapters]) => [
      part && h("h2", null, part),
      buttonList(chapters.map(chapter => this.#row(chapter))),
    ]);
    redraw(this.#element, sections);
    this.follow(offset);
  }

  /** Marks the chapter that is being read. */
  follow(offset) {
    const current = chapterAt(this.#session, offset);
    for (const [chapter, row] of this.#rows) row.setAttribute("aria-current", chapter === current);
  }

  #row(chapter) {
    const { chapters, chains, text } = this.#session;
    const end = chapters[chapters.indexOf(chapter) + 1]?.start ?? text.length;
    const mentions = startingIn(chains.mentions, { start: chapter.start, end });
    const named = Map.groupBy(
      mentions.filter(({ entity }) => entity.isNamed && this.#session.isListed(entity)),
      each => each.entity,
    );
    const leading = [...named].sort(([, one], [, other]) => other.length - one.length).slice(0, 3);
    const row = h(
      "button",
      { type: "button", onclick: () => this.#goTo(chapter) },
      h("span", { class: "name" }, chapter.title || "Opening"),
      h("small", null, leading.map(([entity]) => entity.name).join(", ")),
    );
    this.#rows.set(chapter, row);
    return row;
  }
}

class DifferenceList {
  #session;
  #parts;
  #limit = DIFFERENCES_AT_A_TIME;

  constructor(session, parts) {
    this.#session = session;
    this.#parts = parts;
    const kinds = [...Map.groupBy(session.differences ?? [], each => each.kind)];
    parts.differenceKind.append(...kinds.map(([kind, all]) => h("option", { value: kind }, `${kind} (${all.length})`)));
    parts.differenceKind.addEventListener("change", () => this.open());
  }

  open() {
    const kind = this.#parts.differenceKind.value;
    const differences = this.#session.differences.filter(each => !kind || each.kind === kind);
    const showMore = () => {
      this.#limit += DIFFERENCES_AT_A_TIME;
      this.open();
    };
    redraw(
      this.#parts.differences,
      differences.length
        ? buttonList(differences.slice(0, this.#limit).map(each => this.#row(each)))
        : h("p", { class: "quiet" }, "The result agrees with the annotation."),
      moreButton(differences.length - this.#limit, showMore),
    );
  }

  #row(difference) {
    const session = this.#session;
    const { kind, detail, start, end } = difference;
    const onclick = () => {
      const mention = session.chains.mentionAt(difference);
      const note = present([kind, detail]).join(": ");
      session.choose(mention ? { mention, note } : { span: { start, end }, note });
    };
    const content = [h("span", { class: "kind" }, kind), session.text.excerpt(difference), h("small", null, detail)];
    return h("button", { type: "button", onclick }, content);
  }
}
