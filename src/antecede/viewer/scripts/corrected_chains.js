// How the chains look with corrections that the library has not yet applied. Only which mention is in which entity
// changes here. Names, groups and rewriting are the library's to follow up.

const FOLLOWS_SPEAKER = "the speaker, after a correction";

class DoesNotApply extends Error {}

/** Chains with further corrections laid over them. Every change is noted, so that it can be taken back. */
class CorrectedChains extends Chains {
  #text;
  #made = []; // for each correction: itself, and the values that it replaced

  /** `applied` are the corrections that the library has made in `data`, and `problems` those that it could not. */
  constructor(data, text, applied = [], problems = []) {
    super(data, text);
    this.#text = text;
    this.applied = applied;
    this.problems = new Map(problems.map(([place, message]) => [applied[place], message]));
    this.nextId = this.entities.reduce((most, entity) => Math.max(most, entity.id), -1) + 1;
  }

  /** Whether these chains can show this list of corrections. */
  leadsTo(corrections) {
    return this.applied.every((each, place) => each === corrections[place]);
  }

  show(corrections) {
    const further = corrections.slice(this.applied.length);
    while (this.#made.some(({ correction }, place) => correction !== further[place])) {
      this.#restore(this.#made.pop());
    }
    for (const correction of further.slice(this.#made.length)) {
      this.#made.push({ correction, replaced: [] });
      try {
        this.#apply(correction);
      } catch (error) {
        if (!(error instanceof DoesNotApply)) throw error;
        this.#restore(this.#made.at(-1));
        this.problems.set(correction, error.message);
      }
    }
  }

  /** The mention that a span would cut across, if any. */
  crossedBy({ start, end }) {
    const near = startingIn(this.mentions, { start: start - LONGEST_BLOCK, end });
    const cuts = offset => start < offset && offset < end;
    return near.find(each => (each.start < start && cuts(each.end)) || (cuts(each.start) && end < each.end));
  }

  /** The pronouns whose links lead to a mention through pronouns alone. "I" and "you" stay with their quotation. */
  hangingOn(mention) {
    const reached = new Set([mention]);
    const quotation = this.quotationAt(mention);
    for (const each of mention.entity?.mentions ?? []) {
      if (each.level < PRONOUN || isPinned(each) || !reached.has(this.antecedentOf(each))) continue;
      if (each.level < PARTICIPANT || [null, quotation].includes(this.quotationAt(each))) reached.add(each);
    }
    return [...reached].slice(1);
  }

  #set(target, values) {
    for (const key of Object.keys(values)) this.#made.at(-1).replaced.push([target, key, target[key]]);
    Object.assign(target, values);
  }

  #restore({ correction, replaced }) {
    for (const [target, key, value] of replaced.splice(0).reverse()) target[key] = value;
    this.problems.delete(correction);
  }

  #apply(correction) {
    const [first, second] = PLACES[correction.kind].map(name => correction[name]);
    const other = second ? this.#find(second) : null;
    switch (correction.kind) {
      case "merge":
        return this.#merge(this.#find(first).entity, other.entity);
      case "move":
        return this.#move(this.#find(first), other, "move", correction.with_pronouns ?? true);
      case "confirm":
        return this.#confirm(this.#find(first), other);
      case "remove":
        return this.#remove(first);
      case "add":
        return this.#add(this.#span(first), other, correction.type);
      case "rename":
        return this.#rename(this.#find(first).entity, correction.name);
      case "speaker":
        return this.#setSpeaker(this.#span(first), other?.entity ?? null);
    }
  }

  #span(anchor) {
    const span = spanOf(this.#text, anchor);
    const isInText = 0 <= span.start && span.start < span.end && span.end <= this.#text.length;
    if (!isInText || (anchor.text != null && anchor.text !== this.#text.source.slice(span.start, span.end))) {
      throw new DoesNotApply("the text has other words there");
    }
    return span;
  }

  /** The mention with this span or this head. What was a mention when the correction was made becomes one again. */
  #find(anchor) {
    const span = this.#span(anchor);
    const headEnd = anchor.head ? this.#text.fromPoint(anchor.head[1]) : span.end;
    const near = startingIn(this.mentions, { start: headEnd - LONGEST_BLOCK, end: headEnd });
    const found = this.mentionAt(span) ?? near.findLast(each => each.headEnd === headEnd);
    if (!found && !anchor.head) throw new DoesNotApply(`${this.#text.quoted(span)} is not a mention`);
    return found ?? this.#add(span, null, null);
  }

  #merge(absorbed, kept) {
    if (absorbed === kept) return;
    const [, later] = [absorbed.mentions[0], kept.mentions[0]].sort(inTextOrder);
    const names = absorbed.isNamed ? [absorbed.name, ...absorbed.aliases] : [];
    this.#set(kept, { aliases: [...new Set([...kept.aliases, ...names])].filter(name => name !== kept.name) });
    this.#put(absorbed.mentions, kept);
    this.#pin(later, null, "merge");
  }

  #move(mention, to, kind, withPronouns, type = mention.entity?.type) {
    if (to === mention) return;
    const isStaying = to?.entity === mention.entity;
    const moving = withPronouns && !isStaying ? [mention, ...this.hangingOn(mention)] : [mention];
    const isAlone = moving.length === mention.entity?.mentions.length;
    const entity = to?.entity ?? (isAlone ? mention.entity : this.#newEntity(mention, type));
    this.#put(moving, entity);
    this.#pin(mention, to && inTextOrder(to, mention) < 0 ? to : null, kind);
    for (const quotation of this.quotations) {
      if (moving.includes(quotation.attribution)) this.#giveSpeaker(quotation, entity);
    }
  }

  #confirm(mention, to) {
    if (to) return this.#move(mention, to, "confirm", false);
    if (this.antecedentOf(mention)) {
      const chain = new Set([mention]); // with all whose links lead to it
      for (const each of mention.entity.mentions) if (chain.has(this.antecedentOf(each))) chain.add(each);
      this.#put([...chain], this.#newEntity(mention, mention.entity.type));
    }
    this.#pin(mention, null, "confirm");
  }

  #remove(anchor) {
    const mention = anchor.head ? this.mentionAt(this.#span(anchor)) : this.#find(anchor);
    if (!mention) return;
    this.#put([mention], null);
    this.#set(this, { mentions: this.mentions.toSpliced(this.mentions.indexOf(mention), 1) });
  }

  #add(span, to, type) {
    let mention = this.mentionAt(span);
    if (!mention) {
      const crossed = this.crossedBy(span);
      if (crossed) throw new DoesNotApply(`it crosses the mention ${this.#text.quoted(crossed)}`);
      mention = { ...span, level: NOMINAL, entity: null };
      const place = firstWhere(this.mentions, each => inTextOrder(each, mention) > 0);
      this.#set(this, { mentions: this.mentions.toSpliced(place, 0, mention) });
    }
    if (to || !mention.entity) this.#move(mention, to, "add", true, type);
    return mention;
  }

  #rename(entity, name) {
    const names = entity.isNamed ? [entity.name, ...entity.aliases] : [];
    this.#set(entity, { name, aliases: names.filter(each => each !== name), isNamed: true, isNameFixed: true });
  }

  #setSpeaker(span, speaker) {
    const overlap = each => Math.min(each.end, span.end) - Math.max(each.start, span.start);
    const quotation = this.quotations.reduce(
      (best, each) => (overlap(each) >= overlap(best) ? each : best),
      this.quotations[0],
    );
    if (!quotation || overlap(quotation) <= 0) throw new DoesNotApply("there is no quotation there");
    this.#set(quotation, { attribution: null });
    this.#giveSpeaker(quotation, speaker);
  }

  /** The quotation's "I" goes with it, unless the reader has placed that. */
  #giveSpeaker(quotation, speaker) {
    const isOwn = each => each.level === SELF && !isPinned(each) && this.quotationAt(each) === quotation;
    const selves = speaker || quotation.speaker ? startingIn(this.mentions, quotation).filter(isOwn) : [];
    const entity = speaker ?? (selves.length && this.#newEntity(selves[0], "person"));
    this.#set(quotation, { speaker, confidence: speaker && 1 });
    for (const mention of selves.filter(each => each.entity !== entity)) {
      this.#put([mention], entity);
      this.#set(mention, { constraint: FOLLOWS_SPEAKER, overruled: null, confidence: 1 });
    }
  }

  #newEntity(mention, type) {
    const name = this.#text.words(mention);
    const blank = { aliases: [], descriptions: [], members: [], mentions: [] };
    const entity = { id: this.nextId, name, type, isNamed: mention.level === NAME, ...blank };
    this.#set(this, { entities: [...this.entities, entity], nextId: this.nextId + 1 });
    return entity;
  }

  /** Gives mentions of one entity to another, or with null to none. */
  #put(mentions, entity) {
    const former = mentions[0].entity;
    if (former === entity) return;
    for (const mention of mentions) this.#set(mention, { entity });
    if (former)
      this.#set(former, { mentions: former.mentions.filter(each => each.entity === former), successor: entity });
    if (entity) this.#set(entity, { mentions: [...entity.mentions, ...mentions].sort(inTextOrder) });
  }

  #pin(mention, antecedent, kind) {
    this.#set(mention, { antecedent, overruled: null, constraint: `${CORRECTION}: ${kind}`, confidence: 1 });
  }
}
