// Why a mention was linked as it was, in words. The phrases come from the library, and the codes are a click away.

const REASONS_SHOWN = 5;
const LEAST_RIVAL = 0.005;
const SURENESS = [
  [0.97, "Almost certain"],
  [0.85, "Very likely"],
  [0.65, "Likely"],
  [0.4, "Unsure"],
  [0, "Doubtful"],
];

function sureness(confidence) {
  if (confidence === 1) return "Certain";
  return `${SURENESS.find(([least]) => confidence >= least)[1]} (${percent(confidence)})`;
}

/** A phrase of the text that leads to its place. */
function placeLink(session, mention) {
  return button(session.text.quoted(mention), () => session.choose({ mention }), { class: "link" });
}

/** `codes` is the element to put those in, which stays open or shut from one mention to the next. */
function reasonsSection(session, mention, codes) {
  const { chains } = session;
  const antecedent = chains.antecedentOf(mention);
  const counterpart = antecedent ?? chains.candidatesOf(mention)[0]?.mention;
  const evidence = counterpart ? chains.evidenceOf(mention) : [];
  const rewriting = !session.isAhead && rewritingOf(session, mention);
  redraw(codes, h("summary", null, "Codes and scores"), codeTables(session, mention, evidence));
  return h(
    "section",
    { class: "reasons" },
    h("h3", null, "Why"),
    h(
      "p",
      null,
      h("b", null, sureness(mention.confidence)),
      ": ",
      antecedent ? ["it refers back to ", placeLink(session, antecedent), "."] : "nothing earlier is the same.",
    ),
    !isPinned(mention) && rivalBars(session, mention, antecedent),
    constraintSentence(session, mention),
    !antecedent && evidence.length && h("p", null, "The best candidate was ", placeLink(session, counterpart), "."),
    evidenceList(session, mention, counterpart, evidence),
    rewriting && h("p", { class: "quiet" }, rewriting),
    codes,
  );
}

function rivalBars(session, mention, antecedent) {
  const bar = (label, probability, entity) =>
    h(
      "li",
      { style: `${entity ? session.tint(entity) : ""};--share:${probability}` },
      h("span", null, label, entity && entity === mention.overruled?.entity && h("small", null, " ruled out")),
      h("span", null, percent(probability)),
    );
  const rivals = session.chains.rivalsOf(mention).filter(rival => rival.probability >= LEAST_RIVAL);
  return (
    rivals.length &&
    h(
      "ul",
      { class: "rivals", "aria-label": "The entities that it might be" },
      bar(h("b", null, antecedent ? mention.entity.name : "Something new"), mention.confidence, mention.entity),
      rivals.map(({ entity, probability }) => bar(entity?.name ?? "Something else", probability, entity)),
    )
  );
}

function constraintSentence(session, mention) {
  const { constraint, overruled } = mention;
  if (!constraint || isPinned(mention)) return null;
  const phrase = session.chains.data.constraints.phrases[constraint];
  const ruledOut = overruled?.entity && [" That ruled out ", placeLink(session, overruled), "."];
  return h("p", { class: "rule" }, `A rule decided: ${phrase}.`, ruledOut);
}

function evidenceList({ text }, mention, counterpart, evidence) {
  const named = each => text.quoted(each.end - each.start > 32 ? { start: each.headStart, end: each.headEnd } : each);
  const items = evidence
    .filter(each => each.phrase)
    .slice(0, REASONS_SHOWN)
    .map(({ phrase, weight }) => {
      const words = phrase.replace(/\{this\}|\{other\}/g, place => named(place === "{this}" ? mention : counterpart));
      const side = weight > 0 ? "for" : "against";
      return h("li", { class: side }, h("small", null, side), h("span", null, capitalised(words)));
    });
  return items.length && h("ul", { class: "evidence" }, items);
}

function codeTables({ text, chains, setup }, mention, evidence) {
  const signed = value => (value > 0 ? "+" : "") + value.toFixed(2);
  const table = (caption, rows) =>
    rows.length &&
    h(
      "table",
      null,
      h("caption", null, caption),
      rows.map(([value, label]) => h("tr", null, h("td", null, signed(value)), h("td", null, label))),
    );
  const ruledOut = mention.overruled ? `, which ruled out ${text.words(mention.overruled)}` : "";
  const span = [mention.start, mention.end].map(offset => text.toPoint(offset)).join(":");
  return [
    h("p", null, `Span ${span}, entity ${mention.entity.id}; ${setup.engine} engine, ${setup.scheme} scheme.`),
    mention.constraint && h("p", null, `Decided by the constraint “${mention.constraint}”${ruledOut}.`),
    table(
      "Evidence",
      evidence.map(({ weight, code }) => [weight, code]),
    ),
    table(
      "Candidates",
      chains.candidatesOf(mention).map(each => [each.score, text.words(each.mention)]),
    ),
  ];
}
