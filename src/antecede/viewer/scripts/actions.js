// What the reader can do to correct a document. Each action asks what it needs, and records one correction.

class Actions {
  #session;
  #picker;

  constructor(session, picker) {
    this.#session = session;
    this.#picker = picker;
  }

  get canConfirm() {
    const { mention, quotation } = this.#session.choice;
    if (quotation) return Boolean(this.#session.entity) && quotation.confidence !== 1;
    return Boolean(mention) && !isPinned(mention);
  }

  /** The correction which says that the choice is right. */
  confirmation() {
    const {
      choice: { mention, quotation },
      entity,
      chains,
    } = this.#session;
    if (quotation) return this.#speakerCorrection(quotation, this.#standIn(entity.mentions, quotation));
    const to = chains.antecedentOf(mention) && this.#standIn(entity.mentions.slice(0, placeInEntity(mention)), mention);
    return { kind: "confirm", mention: this.#anchor(mention), to };
  }

  confirm() {
    this.#record(this.confirmation());
  }

  move() {
    const {
      choice: { mention },
      chains,
      text,
    } = this.#session;
    if (!mention) return;
    const hanging = chains.hangingOn(mention);
    const record = (to, isTicked) => {
      const moving = new Set([mention, ...(isTicked ? hanging : [])]);
      const staying = mention.entity.mentions.filter(each => !moving.has(each));
      const rejected = staying.length ? this.#standIn(staying, mention) : null;
      this.#record({ kind: "move", mention: this.#anchor(mention), to, with_pronouns: isTicked, away_from: rejected });
    };
    const pronouns = counted(hanging.length, "pronoun that hangs", "pronouns that hang");
    this.#askEntity({
      title: `Who or what is ${text.quoted(mention)}?`,
      option: hanging.length && `Take along the ${pronouns} on it`,
      likeliest: present(chains.rivalsOf(mention).map(rival => rival.entity)),
      except: mention.entity,
      others: [{ label: "Someone or something new", take: isTicked => record(null, isTicked) }],
      take: record,
    });
  }

  merge() {
    const { entity, text } = this.#session;
    if (!entity) return;
    const sharesAName = other =>
      other.isNamed &&
      folded(entity.name)
        .split(/(?= )/)
        .some(word => {
          return word.length > 4 && searchWords(other).names.includes(word);
        });
    this.#askEntity({
      title: `${entity.name} is the same as…`,
      likeliest: entity.isNamed ? searchable(this.#session).filter(sharesAName).sort(byMentions).slice(0, 5) : [],
      except: entity,
      take: (_anchor, _isTicked, other) => {
        const [own, into] = closestPair(telling(text, entity.mentions), telling(text, other.mentions));
        if (other !== entity) this.#record({ kind: "merge", entity: this.#anchor(own), into: this.#anchor(into) });
      },
    });
  }

  remove() {
    const { mention } = this.#session.choice;
    if (mention) this.#record({ kind: "remove", mention: this.#anchor(mention) });
  }

  /** Makes the selected words a mention. Without any, it first asks for them, near the offset `from`. */
  add(from) {
    const {
      choice: { span },
      chains,
      text,
    } = this.#session;
    if (!span) return this.#askPhrase(from);
    const crossed = chains.crossedBy(span);
    if (crossed)
      return this.#session.emit("status", `That crosses the mention ${text.quoted(crossed)}: remove that one first.`);
    const record = (to, type) => this.#record({ kind: "add", span: this.#anchor(span), to, type });
    const types = entityTypes(chains.entities).map(type => ({
      label: `A new entity: ${type}`,
      take: () => record(null, type),
    }));
    this.#askEntity({
      title: `Who or what is ${text.quoted(span)}?`,
      others: [{ label: "Someone or something new", take: () => record(null, null) }, ...types],
      take: to => record(to, null),
    });
  }

  rename() {
    const { entity, place } = this.#session;
    if (!entity) return;
    const own = this.#standIn(entity.mentions, place);
    const answer = name => ({ label: name, take: () => this.#record({ kind: "rename", entity: own, name }) });
    this.#picker.ask({
      title: `What should ${entity.name} be called?`,
      hint: "Type a name, or choose one.",
      query: entity.name,
      answers: query => [...new Set(present([query.replace(/\s+/g, " "), entity.aliases]))].map(answer),
    });
  }

  setSpeaker() {
    const { choice, chains, place } = this.#session;
    const quotation = choice.quotation ?? (place && chains.quotationAt(place));
    if (!quotation) return;
    const row = chains.quotations.indexOf(quotation);
    const around = [-1, 1, -2, 2, -3, 3].map(step => chains.quotations[row + step]?.speaker);
    this.#askEntity({
      title: `Who says ${this.#session.text.words(quotation, 40)}`,
      likeliest: present([quotation.addressee, ...around].map(surviving)),
      except: surviving(quotation.speaker),
      others: [
        { label: "Nobody that can be told", take: () => this.#record(this.#speakerCorrection(quotation, null)) },
      ],
      take: speaker => this.#record(this.#speakerCorrection(quotation, speaker)),
    });
  }

  #speakerCorrection(quotation, speaker) {
    return { kind: "speaker", quotation: this.#anchor(quotation), speaker };
  }

  #askPhrase(from) {
    const session = this.#session;
    const answer = span => ({
      label: session.text.excerpt(span, 24),
      take: () => {
        const mention = session.chains.mentionAt(span);
        session.choose(mention ? { mention } : { span });
        if (mention) this.move();
        else this.add(from);
      },
    });
    this.#picker.ask({
      title: "Which words are a mention?",
      hint: "Type them, or select them in the text.",
      answers: query => findPhrase(session.text, query, from).slice(0, ANSWERS_SHOWN).map(answer),
    });
  }

  /** `take(anchor, isTicked, entity)` gets the entity that is chosen. `others` are answers that are no entity. */
  #askEntity({ title, option, likeliest = [], except, others = [], take }) {
    const session = this.#session;
    const { place } = session;
    const answer = entity => ({
      label: entity.name,
      detail: `×${number(entity.mentions.length)}`,
      tint: session.tint(entity),
      take: isTicked => take(this.#standIn(entity.mentions, place), isTicked, entity),
    });
    const answers = query => {
      const near = entitiesNear(session.chains, place);
      const entities = query
        ? searchEntities([...new Set([...searchable(session), ...near])], query)
        : [...new Set([...likeliest, ...near.filter(each => session.isListed(each)), ...near])];
      const found = entities
        .filter(each => each !== except)
        .slice(0, query ? 20 : 8)
        .map(answer);
      return [...found, ...others.filter(({ label }, row) => (query ? folded(label).includes(folded(query)) : !row))];
    };
    const onMention = (mention, isTicked) => take(this.#anchor(mention), isTicked, mention.entity);
    this.#picker.ask({ title, hint: "Search, or click one of its mentions in the text.", option, answers, onMention });
  }

  /** Of an entity's mentions, one to stand for it. Training reads short stretches, so it is near the place. */
  #standIn(mentions, place) {
    const candidates = telling(this.#session.text, mentions);
    return this.#anchor(candidates.findLast(each => each.start <= place.start) ?? candidates[0]);
  }

  #anchor(span) {
    return anchorOf(this.#session.text, span);
  }

  #record(correction) {
    getSelection().removeAllRanges();
    this.#session.correct(correction);
    this.#session.emit("status", `${describeCorrection(this.#session.text, correction)}.`);
  }
}

/** Of an entity's mentions, those that best say who it is. A rare name in a long chain may be there by mistake. */
function telling(text, mentions) {
  const level = mentions.reduce((best, each) => Math.min(best, each.level), SELF);
  const best = mentions.filter(each => each.level === level);
  if (level !== NAME) return best;
  const byName = [...Map.groupBy(best, each => text.source.slice(each.headStart, each.headEnd).toLowerCase()).values()];
  const most = Math.max(...byName.map(uses => uses.length));
  return byName
    .filter(uses => uses.length > most / 10)
    .flat()
    .sort(inTextOrder);
}

function closestPair(ones, others) {
  const pairs = ones.flatMap(one => {
    const place = firstWhere(others, other => other.start >= one.start);
    return others.slice(Math.max(0, place - 1), place + 1).map(other => [one, other]);
  });
  const distance = ([one, other]) => Math.abs(one.start - other.start);
  return pairs.reduce((best, pair) => (distance(pair) < distance(best) ? pair : best));
}

/** The types that these entities have, the commonest first. */
function entityTypes(entities) {
  const groups = [
    ...Map.groupBy(
      entities.filter(entity => entity.type),
      entity => entity.type,
    ),
  ];
  return groups.sort(([, one], [, other]) => other.length - one.length).map(([type]) => type);
}

function describeEntity(entity) {
  return present([entity.type, counted(entity.mentions.length, "mention")]).join(" · ");
}

function describeCorrection(text, correction) {
  const [first, second] = PLACES[correction.kind].map(name => {
    const anchor = correction[name];
    return anchor && text.quoted(spanOf(text, anchor));
  });
  return {
    merge: `${first} is the same as ${second}`,
    move: second ? `${first} is ${second}` : `${first} is new`,
    confirm: second ? `${first} is rightly ${second}` : `${first} is rightly new`,
    remove: `${first} is no mention`,
    add: second ? `${first} is a mention of ${second}` : `${first} is a mention`,
    rename: `${first} is called “${correction.name}”`,
    speaker: `${second ?? "Nobody known"} says ${first.slice(1, -1)}`,
  }[correction.kind];
}
