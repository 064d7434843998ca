// One result of the library's, as objects that point at each other. `viewer/data.py` describes its columns.

// A mention's level. A participant is "we" or "you", and a self is "I".
const [NAME, NOMINAL, PRONOUN, PARTICIPANT, SELF] = [0, 1, 2, 3, 4];
const CORRECTION = "a correction"; // how the constraint of a corrected link begins
const MOST_SCORE = 50; // keeps the odds finite

const inTextOrder = (one, other) => one.start - other.start || other.end - one.end;
const isPinned = mention => mention.constraint?.startsWith(CORRECTION) ?? false;

class Chains {
  constructor(data, text) {
    const at = point => text.fromPoint(point);
    this.data = data;
    this.entities = readEntities(data.entities);
    this.byId = new Map(this.entities.map(entity => [entity.id, entity]));
    this.originals = readMentions(data, this.byId, at); // by their index in the data
    this.mentions = this.originals; // corrections replace this list, and never change it
    this.quotations = data.quotations.start.map((start, row) => ({
      start: at(start),
      end: at(data.quotations.end[row]),
      speaker: this.byId.get(data.quotations.speaker[row]) ?? null,
      addressee: this.byId.get(data.quotations.addressee[row]) ?? null,
      attribution: this.originals[data.quotations.attribution[row]] ?? null,
      confidence: data.quotations.confidence[row],
    }));
    const { edits, skipped } = data.rewriting;
    this.edits = edits.start.map((start, row) => ({
      start: at(start),
      end: at(edits.end[row]),
      text: edits.text[row],
      confidence: edits.confidence[row],
      mention: this.originals[edits.mention[row]],
    }));
    this.skipped = skipped.start.map((start, row) => ({
      start: at(start),
      end: at(skipped.end[row]),
      reason: skipped.reason[row],
    }));
  }

  mentionAt({ start, end }) {
    return startingIn(this.mentions, { start, end: start + 1 }).find(each => each.end === end);
  }

  /** The innermost quotation in which a span lies. */
  quotationAt({ start, end }) {
    const before = this.quotations.slice(
      0,
      firstWhere(this.quotations, each => each.start > start),
    );
    return before.findLast(each => each.end >= end) ?? null;
  }

  /** A mention's antecedent or, if a correction took that away, the entity's mention before it. */
  antecedentOf(mention) {
    if (mention.antecedent?.entity === mention.entity) return mention.antecedent;
    return mention.entity.mentions[placeInEntity(mention) - 1] ?? null;
  }

  /** The engine's best candidates, with their scores. */
  candidatesOf(mention) {
    const { candidates } = this.data;
    return rowsOf(mention.firstCandidate, candidates.count[mention.index])
      .map(row => ({ mention: this.originals[candidates.mention[row]], score: candidates.score[row] / 1000 }))
      .filter(each => each.mention.entity);
  }

  evidenceOf(mention) {
    const { evidence } = this.data;
    const isRelinked = isPinned(mention) || this.antecedentOf(mention) !== mention.antecedent;
    return rowsOf(mention.firstEvidence, isRelinked ? 0 : evidence.count[mention.index]).map(row => ({
      code: evidence.codes[evidence.code[row]],
      phrase: evidence.phrases[evidence.code[row]],
      weight: evidence.weight[row] / 1000,
    }));
  }

  /** As `Explanation.rivals`, among the entities as they are now. A null entity stands for anything else. */
  rivalsOf(mention) {
    const odds = new Map();
    for (const { mention: other, score } of this.candidatesOf(mention)) {
      if (other.entity === mention.entity) continue;
      odds.set(other.entity, (odds.get(other.entity) ?? 0) + Math.exp(clamp(score, -MOST_SCORE, MOST_SCORE)));
    }
    if (this.antecedentOf(mention) || !odds.size) odds.set(null, 1);
    const share = (1 - mention.confidence) / [...odds.values()].reduce((sum, each) => sum + each);
    const rivals = [...odds].map(([entity, value]) => ({ entity, probability: value * share }));
    return rivals.sort((one, other) => other.probability - one.probability);
  }
}

function placeInEntity(mention) {
  return firstWhere(mention.entity.mentions, each => inTextOrder(each, mention) >= 0);
}

/** An entity or, if corrections emptied it, the one that took its last mention. */
function surviving(entity) {
  while (entity && !entity.mentions.length) entity = entity.successor;
  return entity ?? null;
}

function rowsOf(first, count = 0) {
  return Array.from({ length: count }, (_, step) => first + step);
}

function readEntities(columns) {
  return columns.id.map((id, row) => ({
    id,
    name: columns.name[row],
    type: columns.type[row],
    gender: columns.gender[row],
    aliases: columns.aliases[row],
    descriptions: columns.descriptions[row],
    members: columns.members[row],
    isNamed: Boolean(columns.is_named[row]),
    isNameFixed: Boolean(columns.is_name_fixed[row]),
    mentions: [],
    successor: null,
  }));
}

function readMentions({ mentions: columns, candidates, evidence, constraints }, entities, at) {
  let [firstCandidate, firstEvidence] = [0, 0];
  const mentions = columns.start.map((start, index) => {
    const mention = {
      index,
      start: at(start),
      end: at(columns.end[index]),
      headStart: at(columns.head_start[index]),
      headEnd: at(columns.head_end[index]),
      level: columns.level[index],
      confidence: Math.min(columns.confidence[index], 999) / 1000,
      entity: entities.get(columns.entity_id[index]),
      antecedent: null,
      constraint: null,
      overruled: null,
      firstCandidate,
      firstEvidence,
    };
    firstCandidate += candidates.count[index];
    firstEvidence += evidence.count[index];
    mention.entity.mentions.push(mention);
    return mention;
  });
  for (const mention of mentions) mention.antecedent = mentions[columns.antecedent[mention.index]] ?? null;
  constraints.mention.forEach((index, row) => {
    const mention = mentions[index];
    mention.constraint = constraints.name[row];
    mention.overruled = mentions[constraints.overruled[row]] ?? null;
    if (mention.constraint.includes(CORRECTION) && columns.confidence[index] === 1000) mention.confidence = 1;
  });
  return mentions;
}
