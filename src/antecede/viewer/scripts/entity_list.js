// The entities, with a search and a filter by type.

const ENTITIES_AT_A_TIME = 50;
const SHORTEST_WITH_STRIPS = 5000; // characters
const ENTITY_GROUPS = ["People", "Other names", "Without a name"];

class EntityList {
  #session;
  #parts;
  #limit = ENTITIES_AT_A_TIME;
  #rows = new Map(); // by entity

  constructor(session, parts) {
    this.#session = session;
    this.#parts = parts;
    parts.type.append(...entityTypes(session.listed()).map(type => h("option", { value: type }, capitalised(type))));
    const startAgain = () => {
      this.#limit = ENTITIES_AT_A_TIME;
      this.#draw();
      parts.entities.scrollTop = 0;
    };
    parts.search.addEventListener("input", startAgain);
    parts.search.addEventListener("keydown", event => {
      const [first] = this.#rows.values();
      if (!first || !["Enter", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      first.focus();
      if (event.key === "Enter") first.click();
    });
    parts.type.addEventListener("change", () => {
      session.mark({ markedType: parts.type.value });
      startAgain();
    });
    session.on("chains", () => this.#draw());
    session.on("choice", () => this.#showChoice());
    this.#draw();
  }

  /** The entities to list, in groups with their headings. */
  #groups() {
    const session = this.#session;
    const query = this.#parts.search.value.trim();
    const ofType = entities => entities.filter(entity => !session.markedType || entity.type === session.markedType);
    if (query) return [["Found", searchEntities(ofType(searchable(session)), query)]];
    const entities = ofType(session.listed()).sort(byMentions);
    if (entities.length <= 12) return [["Most mentioned first", entities]];
    // A narrator may have no name, and is a person for all that.
    const speaking = Map.groupBy(session.chains.quotations, quotation => surviving(quotation.speaker));
    const isCharacter = entity => entity.type === "person" && (entity.isNamed || speaking.get(entity)?.length >= 10);
    const groups = Map.groupBy(entities, entity => (isCharacter(entity) ? 0 : entity.isNamed ? 1 : 2));
    return ENTITY_GROUPS.map((heading, place) => [heading, groups.get(place) ?? []]);
  }

  #draw() {
    const groups = this.#groups().filter(([, entities]) => entities.length);
    this.#rows.clear();
    const sections = groups.map(([heading, entities], place) => {
      const limit = place ? this.#limit - ENTITIES_AT_A_TIME + 12 : this.#limit;
      const showMore = () => {
        this.#limit += 2 * ENTITIES_AT_A_TIME;
        this.#draw();
      };
      return [
        h("h2", null, heading, h("small", null, number(entities.length))),
        buttonList(entities.slice(0, limit).map(entity => this.#row(entity))),
        moreButton(entities.length - limit, showMore),
      ];
    });
    const nothing =
      this.#parts.search.value || this.#session.shown ? "Nothing matches." : "Nothing is mentioned twice.";
    redraw(this.#parts.entities, sections.length ? sections : h("p", { class: "quiet" }, nothing));
    this.#showChoice();
  }

  #row(entity) {
    const session = this.#session;
    const onclick = () => session.chooseMention(entity.mentions[0]);
    const row = h(
      "button",
      { type: "button", class: "entity", style: session.tint(entity), "data-key": entity.id, onclick },
      h("i", { class: "dot" }),
      h("span", { class: "name" }, entity.name),
      h("small", { title: describeEntity(entity) }, number(entity.mentions.length)),
      this.#parts.search.value && h("small", { class: "aliases" }, present([entity.type, entity.aliases]).join(" · ")),
      session.text.length >= SHORTEST_WITH_STRIPS && svg("svg", stripFrame("spark"), stripBars(session, entity)),
    );
    this.#rows.set(entity, row);
    return row;
  }

  #showChoice() {
    for (const [entity, row] of this.#rows) row.setAttribute("aria-pressed", entity === this.#session.entity);
  }
}
