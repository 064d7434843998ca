// An entity's card: where it occurs, what it is called, and what it says.

const QUOTATIONS_AT_A_TIME = 4;
const DESCRIPTIONS_SHOWN = 10;

function saidBy({ chains }, entity) {
  return chains.quotations.filter(quotation => surviving(quotation.speaker) === entity);
}

function entityLink(session, entity) {
  return button(entity.name, () => session.chooseMention(entity.mentions[0]), { class: "link" });
}

function cardSection(session, entity, actions) {
  const said = saidBy(session, entity);
  const hearers = Map.groupBy(present(said.map(each => surviving(each.addressee))), hearer => hearer);
  const mostAddressed = [...hearers].sort(([, one], [, other]) => other.length - one.length).map(([hearer]) => hearer);
  const links = entities => entities.map((each, place) => [place > 0 && ", ", entityLink(session, each)]);
  const fact = (term, content) => content.length && [h("dt", null, term), h("dd", null, content)];
  const facts = present([
    fact("Also called", entity.aliases.join("; ")),
    fact("Described as", entity.descriptions.slice(0, DESCRIPTIONS_SHOWN).join("; ")),
    fact("Made up of", links(present(entity.members.map(id => surviving(session.chains.byId.get(id)))))),
    fact("Speaks to", links(mostAddressed.filter(each => each !== entity).slice(0, 4))),
    fact("First in", session.chapters.length > 1 ? chapterName(chapterAt(session, entity.mentions[0].start)) : ""),
  ]);
  return h(
    "section",
    { class: "card" },
    h("h3", null, entity.name),
    h(
      "p",
      { class: "quiet" },
      present([describeEntity(entity), entity.gender !== "neuter" && entity.gender]).join(" · "),
    ),
    facts.length && h("dl", null, facts),
    h(
      "div",
      { class: "buttons" },
      button("Same as…", () => actions.merge(), { key: "g" }),
      button("Rename…", () => actions.rename(), { key: "r" }),
    ),
    said.length && speech(session, said),
  );
}

/** What an entity says, from the chosen place on. */
function speech(session, said) {
  const from = Math.min(
    firstWhere(said, each => each.end > session.place.start),
    Math.max(0, said.length - QUOTATIONS_AT_A_TIME),
  );
  const list = h("div", { tabindex: -1 });
  const row = quotation =>
    h(
      "button",
      {
        type: "button",
        "data-key": spanKey(quotation),
        "aria-current": String(quotation === session.place),
        onclick: () => session.choose({ quotation }),
      },
      h("span", { class: "excerpt" }, session.text.words(quotation, 110)),
    );
  const draw = (first, stop) =>
    redraw(
      list,
      first > 0 &&
        button(`Show earlier (${number(first)})`, () => draw(Math.max(0, first - 20), stop), {
          class: "more",
          "data-key": "earlier",
        }),
      buttonList(said.slice(first, stop).map(row)),
      moreButton(said.length - stop, () => draw(first, stop + 20)),
    );
  draw(from, from + QUOTATIONS_AT_A_TIME);
  return [h("h3", null, "Says", h("small", null, counted(said.length, "quotation"))), list];
}
