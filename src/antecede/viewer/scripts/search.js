// Finding entities by what they are called, and phrases near a place.

const WORDS_OF = new WeakMap(); // of an entity: its name when they were worked out, and the words

function folded(text) {
  const plain = /[^ -~]/.test(text) ? text.normalize("NFKD").replace(/\p{M}/gu, "") : text;
  return ` ${plain
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()}`;
}

function searchWords(entity) {
  let known = WORDS_OF.get(entity);
  if (known?.name !== entity.name || known.aliases !== entity.aliases) {
    const names = folded([entity.name, ...entity.aliases].join(" "));
    const all = names + folded([entity.type, ...entity.descriptions].join(" "));
    WORDS_OF.set(entity, (known = { name: entity.name, aliases: entity.aliases, names, all }));
  }
  return known;
}

/** The entities in which each word of the query begins a word. Those that are so named come first. */
function searchEntities(entities, query) {
  const terms = folded(query).split(/(?= )/);
  const has = words => terms.every(term => words.includes(term));
  const rank = entity => (entity.isNamed && has(searchWords(entity).names) ? 0 : 1);
  const found = entities.filter(entity => has(searchWords(entity).all));
  return found.sort((one, other) => rank(one) - rank(other) || byMentions(one, other));
}

/** What a search may find: the listed entities, and names that occur only once. */
function searchable(session) {
  const isNamedOnce = entity => entity.isNamed && entity.mentions.length > 0 && !session.shown;
  return session.chains.entities.filter(entity => session.isListed(entity) || isNamedOnce(entity));
}

/** The spans at which a phrase stands as whole words, the nearest to an offset first. */
function findPhrase(text, phrase, offset) {
  if (!phrase.trim()) return [];
  const words = phrase
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${words}(?![\\p{L}\\p{N}])`, "giu");
  const from = Math.max(0, text.shown.lastIndexOf(" ", offset - 20_000));
  const matches = [...text.shown.slice(from, offset + 20_000).matchAll(pattern)];
  const spans = matches.map(match => ({ start: from + match.index, end: from + match.index + match[0].length }));
  return spans.sort((one, other) => Math.abs(one.start - offset) - Math.abs(other.start - offset));
}

/** The entities that are mentioned around a place, the nearest first. */
function entitiesNear(chains, { start }) {
  const place = firstWhere(chains.mentions, each => each.start >= start);
  const near = chains.mentions.slice(Math.max(0, place - 60), place + 20);
  const distance = mention => (mention.start < start ? start - mention.start : 4 * (mention.start - start));
  return [...new Set(near.sort((one, other) => distance(one) - distance(other)).map(mention => mention.entity))];
}
