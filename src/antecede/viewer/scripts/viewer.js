// One open document: fills in `markup/viewer.html`, and joins its parts.

const STATUS_TIME = 5000; // milliseconds

class Viewer {
  #closing = new AbortController();
  #views;
  #view = "text";
  #lists;
  #list = null;

  /** `buttons` go into the header. `save()` writes the corrections file. */
  constructor(container, session, { buttons = [], save = () => saveAlone(session) }) {
    const { signal } = this.#closing;
    container.replaceChildren(document.querySelector("#viewer").content.cloneNode(true));
    const named = [...container.querySelectorAll("[data-part]")];
    const parts = (this.parts = Object.fromEntries(named.map(element => [element.dataset.part, element])));
    this.container = container;
    this.session = session;
    document.title = `${session.about.title} – Antecede`;
    parts.title.textContent = session.about.title;
    parts.extras.append(...buttons);
    parts.help.append(...keyHelp());

    const picker = new Picker(session, parts);
    const onPick = mention => picker.offer(mention);
    this.actions = new Actions(session, picker);
    this.panel = new Panel(session, parts, this);
    this.queue = new Queue(session, parts, save);
    new EntityList(session, parts);
    this.#lists = {
      entities: null,
      chapters: new ChapterList(session, parts.chapters, chapter => this.#goToChapter(chapter)),
      check: this.queue,
      differences: new DifferenceList(session, parts),
    };
    this.#views = {
      text: null,
      rewritten: new RewrittenView(session, parts, onPick, signal),
      network: new NetworkView(session, parts, signal),
    };
    this.#offerTabs();
    this.showList(session.differences ? "differences" : "entities");
    // The text comes last, so that it is laid out once, at its final width.
    this.reader = new Reader(session, parts.text, onPick, signal);
    this.#listen(signal);
    if (window === window.top) parts.text.focus({ preventScroll: true }); // in a notebook, the focus is the cell's
  }

  close() {
    this.#closing.abort();
    this.session.close();
    this.container.replaceChildren();
  }

  /** Where the reader is: at the choice, unless they have scrolled away from it. */
  get offset() {
    return this.#placeInView()?.start ?? (this.#view === "rewritten" ? this.#views.rewritten.top : this.reader.top);
  }

  showView(name) {
    if (name === this.#view) return;
    const { offset } = this;
    this.#views[this.#view]?.close();
    this.#view = name;
    for (const view of this.container.querySelectorAll(".view"))
      view.classList.toggle("is-open", view.dataset.name === name);
    this.#press("view", name);
    this.#views[name]?.open(offset);
    if (name === "text") this.reader.reveal(this.session.place ?? { start: offset, end: offset + 1 });
  }

  showList(name) {
    if (name === this.#list) return;
    this.#lists[this.#list]?.close?.();
    this.#list = name;
    for (const list of this.container.querySelectorAll(".list")) list.hidden = list.dataset.name !== name;
    this.#press("list", name);
    this.#lists[name]?.open(this.reader ? this.offset : 0);
  }

  stepMention(step) {
    const { session } = this;
    const mention = this.#next(session.chains.mentions, step, each => session.isMarked(each.entity));
    session.chooseMention(mention);
  }

  stepQuotation(step) {
    const quotation = this.#next(this.session.chains.quotations, step, () => true);
    if (quotation) this.session.choose({ quotation });
  }

  goToAntecedent() {
    const {
      choice: { mention },
      chains,
    } = this.session;
    if (mention) this.session.chooseMention(chains.antecedentOf(mention));
  }

  search() {
    this.#showDrawer(true);
    this.showList("entities");
    this.parts.search.focus();
    this.parts.search.select();
  }

  check() {
    const wasChecking = this.session.isChecking;
    this.showList("check");
    if (!wasChecking) this.session.choose({});
    this.queue.next();
  }

  confirm() {
    if (!this.actions.canConfirm) return;
    this.actions.confirm();
    if (this.session.isChecking) this.queue.next();
  }

  #placeInView() {
    const { place } = this.session;
    return place && (this.#view !== "text" || this.reader.isInView(place)) ? place : null;
  }

  /** Of items in the order of the text, the nearest wanted one after or before where the reader is. */
  #next(items, step, isWanted) {
    const from = this.#placeInView() ?? { start: this.offset, end: Infinity };
    let place =
      step > 0
        ? firstWhere(items, each => inTextOrder(each, from) > 0)
        : firstWhere(items, each => inTextOrder(each, from) >= 0) - 1;
    while (items[place] && !isWanted(items[place])) place += step;
    return items[place];
  }

  #offerTabs() {
    const { chapters, differences, chains } = this.session;
    const hasNetwork = new Set(chains.data.networks.cooccurrence.flatMap(([one, other]) => [one, other])).size > 2;
    this.container.querySelector("button[data-view=network]").hidden = !hasNetwork;
    this.container.querySelector("button[data-list=chapters]").hidden = chapters.length < 2;
    this.container.querySelector("button[data-list=differences]").hidden = !differences;
    this.parts.differenceCount.textContent = number(differences?.length ?? 0);
  }

  #press(kind, name) {
    for (const tab of this.container.querySelectorAll(`button[data-${kind}]`)) {
      tab.setAttribute("aria-pressed", tab.dataset[kind] === name);
    }
  }

  #listen(signal) {
    const { session, parts } = this;
    const onClick = (element, act) => element.addEventListener("click", act);
    for (const tab of this.container.querySelectorAll("button[data-view]")) {
      onClick(tab, () => {
        this.#showDrawer(false);
        this.showView(tab.dataset.view);
      });
    }
    for (const tab of this.container.querySelectorAll("button[data-list]"))
      onClick(tab, () => this.showList(tab.dataset.list));
    onClick(parts.previous, () => this.stepMention(-1));
    onClick(parts.next, () => this.stepMention(1));
    onClick(parts.drawer, () => this.#showDrawer(!parts.side.classList.contains("is-open")));
    onClick(parts.fold, () => {
      parts.fold.setAttribute("aria-expanded", parts.panel.classList.toggle("is-unfolded"));
      if (session.place && this.#view !== "network") session.emit("reveal");
    });
    parts.text.addEventListener("scroll", () => this.#followReader(), { passive: true });
    session.on("reveal", () => this.#reveal());
    session.on("status", message => this.#tell(message));
    addEventListener("storage", event => event.key?.endsWith(session.about.key) && session.restore(), { signal });
    addEventListener("beforeunload", event => !session.isKept && session.corrections.length && event.preventDefault(), {
      signal,
    });
    listenToKeys(this, signal);
  }

  #reveal() {
    this.#showDrawer(false);
    if (this.#view === "rewritten") return this.#views.rewritten.reveal(this.session.place);
    this.showView("text");
    this.reader.reveal(this.session.place);
  }

  #goToChapter({ start }) {
    this.#showDrawer(false);
    this.session.choose({});
    if (this.#view === "rewritten") return this.#views.rewritten.reveal({ start });
    this.showView("text");
    this.reader.reveal({ start, end: start + 1 }, 0.08);
  }

  #followReader() {
    if (this.session.chapters.length < 2) return;
    const { top } = this.reader;
    const next = this.session.chapters.find(chapter => chapter.start >= top && chapter.start < top + 200);
    this.parts.chapter.textContent = chapterName(next ?? chapterAt(this.session, top));
    this.#lists.chapters.follow(next?.start ?? top);
  }

  /** On a narrow screen, the lists cover the text while they are open. */
  #showDrawer(isOpen) {
    this.parts.side.classList.toggle("is-open", isOpen);
    this.parts.drawer.setAttribute("aria-expanded", isOpen);
  }

  #tell(message) {
    this.parts.status.textContent = message;
    clearTimeout(this.statusTimer);
    this.statusTimer = setTimeout(() => (this.parts.status.textContent = ""), STATUS_TIME);
  }
}
