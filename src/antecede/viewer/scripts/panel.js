// The side that shows the choice: what it is, the way through its entity, the reasons, and the corrections for it.

class Panel {
  #session;
  #parts;
  #viewer;
  #codes = h("details", { class: "codes" });

  constructor(session, parts, viewer) {
    this.#session = session;
    this.#parts = parts;
    this.#viewer = viewer;
    session.on("chains choice marks", () => this.#draw());
    this.#draw();
  }

  /** Goes along the chosen entity's mentions or, from a quotation, along what its speaker says. */
  step(step) {
    const { items, place } = this.#series();
    const target = items[clamp(place + step, 0, items.length - 1)];
    if (target) this.#session.choose(target.entity ? { mention: target } : { quotation: target });
  }

  #series() {
    const {
      choice: { mention, quotation },
      entity,
    } = this.#session;
    if (mention) return { items: entity.mentions, place: placeInEntity(mention), noun: "mention" };
    const items = entity ? saidBy(this.#session, entity) : [];
    return { items, place: items.indexOf(quotation), noun: "quotation" };
  }

  #draw() {
    const session = this.#session;
    const {
      choice: { mention, quotation, span, note },
      entity,
      place,
    } = session;
    const { panel, headline, stepper, details } = this.#parts;
    panel.classList.toggle("is-empty", !place);
    for (const each of [headline, stepper]) each.setAttribute("style", entity ? session.tint(entity) : "");
    redraw(headline, this.#headline());
    redraw(stepper, entity && [this.#stepper(), strip(session, entity)]);
    redraw(
      details,
      note && h("p", { class: "notice" }, note),
      place ? this.#corrections() : welcome(session),
      mention && reasonsSection(session, mention, this.#codes),
      span && h("p", { class: "quiet" }, rewritingOf(session, span)),
      quotation && this.#quotationFacts(quotation),
      entity && cardSection(session, entity, this.#viewer.actions),
    );
  }

  #headline() {
    const {
      choice: { mention, quotation, span },
      entity,
      text,
    } = this.#session;
    const name = entity && h("b", null, entity.name);
    if (quotation) return name ? [name, " speaks"] : "The speaker is not known";
    if (span) return `${text.quoted(span)} is not marked as a mention`;
    if (!mention) return "Choose a mention";
    return folded(text.words(mention)) === folded(entity.name) ? name : [`${text.quoted(mention)} is `, name];
  }

  #stepper() {
    const { items, place, noun } = this.#series();
    const step = (symbol, label, by, key) =>
      button(symbol, () => this.step(by), {
        "aria-label": `${label} ${noun} of ${this.#session.entity.name}`,
        "aria-disabled": String(by < 0 ? place === 0 : place === items.length - 1),
        "aria-keyshortcuts": key,
        title: `${label} (${key})`,
      });
    return h(
      "div",
      { class: "steps" },
      step("«", "First", -Infinity, "f"),
      step("‹", "Previous", -1, "p"),
      h("span", { class: "count" }, `${number(place + 1)} of ${number(items.length)}`),
      step("›", "Next", 1, "n"),
      step("»", "Last", Infinity, "l"),
    );
  }

  #corrections() {
    const {
      choice: { mention, quotation, span },
      chains,
      place,
      isChecking,
      text,
    } = this.#session;
    const { actions } = this.#viewer;
    const confirmation = actions.canConfirm && describeCorrection(text, actions.confirmation());
    return h(
      "div",
      { class: "buttons", role: "group", "aria-label": "Correct this" },
      confirmation && button("Right", () => this.#viewer.confirm(), { key: "y", title: confirmation }),
      mention && button("Wrong…", () => actions.move(), { key: "m" }),
      mention && button("No mention", () => actions.remove(), { key: "x" }),
      span && button("Make it a mention…", () => actions.add(span.start), { key: "i" }),
      (quotation || chains.quotationAt(place)) && button("Speaker…", () => actions.setSpeaker(), { key: "s" }),
      isChecking && button("Next to check", () => this.#viewer.check(), { key: "c" }),
    );
  }

  #quotationFacts({ addressee, attribution, confidence }) {
    const session = this.#session;
    const hearer = surviving(addressee);
    const tag = attribution?.entity && ["the text gives it to ", placeLink(session, attribution), "."];
    const grounds = tag || (confidence === 1 ? "the speaker was given." : "no words beside it name the speaker.");
    return (
      session.entity &&
      h(
        "section",
        { class: "reasons" },
        h("h3", null, "Why"),
        confidence !== null && h("p", null, h("b", null, sureness(confidence)), ": ", grounds),
        hearer && hearer !== session.entity && h("p", null, "It is said to ", entityLink(session, hearer), "."),
      )
    );
  }
}

function welcome({ about, chains }) {
  const counts = [counted(about.words, "word"), counted(about.entities, "entity", "entities")];
  if (chains.quotations.length) counts.push(counted(chains.quotations.length, "quotation"));
  const key = name => h("kbd", null, name);
  return h(
    "div",
    { class: "welcome" },
    h(
      "p",
      null,
      "Phrases of one colour refer to the same person or thing. Click one to see who it is, how sure that is, and why.",
    ),
    h(
      "p",
      null,
      key("←"),
      " ",
      key("→"),
      " step through the mentions, ",
      key("/"),
      " searches, and ",
      key("?"),
      " lists all the keys.",
    ),
    h("p", { class: "quiet" }, counts.join(" · ")),
  );
}
