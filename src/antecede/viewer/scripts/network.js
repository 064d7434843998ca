// The characters and their ties, as a drawing and as a table.

const TIES = {
  conversation: "Quotations that one addresses to the other",
  cooccurrence: "Paragraphs that both are in",
};
const STRONGEST_TIES_EACH = 4; // that are drawn for a character who is not chosen
const TIES_IN_TABLE = 15;
const LABEL = { height: 18, letterWidth: 7.2, letters: 22 };

class NetworkView {
  #session;
  #parts;
  #isOpen = false;

  constructor(session, parts, signal) {
    this.#session = session;
    this.#parts = parts;
    if (session.chains.data.networks.conversation.length < 5) parts.ties.value = "cooccurrence";
    if (matchMedia("(width < 40rem)").matches) parts.castSize.value = 10;
    for (const control of [parts.ties, parts.castSize]) control.addEventListener("input", () => this.#draw());
    session.on("chains choice", () => this.#draw());
    addEventListener("resize", () => this.#draw(), { signal });
  }

  open() {
    this.#isOpen = true;
    this.#draw();
  }

  close() {
    this.#isOpen = false;
  }

  #draw() {
    if (!this.#isOpen) return;
    const { network, ties: kind, castSize } = this.#parts;
    const { nodes, ties } = graphOf(this.#session.chains, kind.value, castSize.valueAsNumber);
    this.#parts.castCount.textContent = nodes.length;
    if (!ties.length) return redraw(network, h("p", { class: "quiet" }, "No two characters are tied in this way."));
    const width = Math.min(network.clientWidth - 24, 900);
    const height = clamp(140 + 26 * nodes.length, 240, Math.max(420, innerHeight - 190));
    layOut(nodes, ties, width, height);
    const chosen = nodes.find(node => node.entity === this.#session.entity);
    const own = chosen ? ties.filter(tie => tie.ends.includes(chosen)) : [];
    const neighbours = new Set(own.flatMap(tie => tie.ends));
    const strongest = nodes.flatMap(node => ties.filter(tie => tie.ends.includes(node)).slice(0, STRONGEST_TIES_EACH));
    const lines = [...new Set([...strongest, ...own])].map(tie => tieLine(tie, ties[0].weight, own.includes(tie)));
    const circles = nodes.map(node => this.#node(node, node === chosen, chosen && !neighbours.has(node)));
    const style = chosen && this.#session.tint(chosen.entity);
    const focused = document.activeElement.closest(".node")?.dataset.entity;
    redraw(
      network,
      svg("svg", { width, height, style, role: "group", "aria-label": "The character network" }, lines, circles),
      tieTable(TIES[kind.value], chosen ? own : ties),
    );
    network.querySelector(`.node[data-entity="${focused}"]`)?.focus({ preventScroll: true });
  }

  #node({ entity, x, y, radius, label }, isChosen, isFaint) {
    const session = this.#session;
    const choose = () => session.choose(isChosen ? {} : { mention: entity.mentions[0] }, { reveal: false });
    const properties = {
      class: `node${isFaint ? " faint" : ""}`,
      style: session.tint(entity),
      transform: `translate(${x} ${y})`,
      role: "button",
      tabindex: 0,
      "aria-pressed": String(isChosen),
      "data-entity": entity.id,
      onclick: choose,
      onkeydown: event => ["Enter", " "].includes(event.key) && (event.preventDefault(), choose()),
    };
    return svg("g", properties, svg("circle", { r: radius }), svg("text", { y: radius + 14 }, label));
  }
}

/** The most mentioned characters and their ties, the strongest first. Both directions count together. */
function graphOf(chains, kind, size) {
  const edges = chains.data.networks[kind]
    .map(([one, other, weight]) => ({ ends: [one, other].map(id => surviving(chains.byId.get(id))), weight }))
    .filter(({ ends: [one, other] }) => one && other && one !== other);
  const cast = [...new Set(edges.flatMap(edge => edge.ends))].sort(byMentions).slice(0, size);
  const nodes = cast.map(entity => ({
    entity,
    radius: 5 + 19 * Math.sqrt(entity.mentions.length / Math.max(cast[0].mentions.length, 30)),
    label: entity.name.length > LABEL.letters ? `${entity.name.slice(0, LABEL.letters - 1)}…` : entity.name,
  }));
  const ties = new Map();
  for (const { ends, weight } of edges) {
    const places = ends.map(entity => cast.indexOf(entity)).sort((one, other) => one - other);
    if (places[0] < 0) continue;
    const earlier = ties.get(String(places))?.weight ?? 0;
    ties.set(String(places), { ends: places.map(place => nodes[place]), weight: earlier + weight });
  }
  return { nodes, ties: [...ties.values()].sort((one, other) => other.weight - one.weight) };
}

/** Ties pull and nodes repel. Nothing is random, so a book always looks the same. */
function layOut(nodes, ties, width, height) {
  const ROUNDS = 250;
  const pairs = nodes.flatMap((one, place) => nodes.slice(place + 1).map(other => [one, other]));
  const push = ([one, other], distanceOf) => {
    const [dx, dy] = [other.x - one.x, other.y - one.y];
    const distance = Math.hypot(dx, dy) || 1;
    const share = distanceOf(distance) / distance;
    [one.x, one.y, other.x, other.y] = [one.x - dx * share, one.y - dy * share, other.x + dx * share, other.y + dy * share];
  };
  nodes.forEach((node, rank) => {
    [node.x, node.y] = [Math.cos, Math.sin].map(wave => Math.sqrt(rank) * wave(2.4 * rank)); // a sunflower
  });
  for (let round = 0; round < ROUNDS; round++) {
    const heat = 0.1 * (1 - round / ROUNDS);
    for (const pair of pairs) push(pair, distance => heat / (distance + 0.1));
    for (const tie of ties) push(tie.ends, distance => -heat * distance * (tie.weight / ties[0].weight) ** 0.7);
    for (const node of nodes) [node.x, node.y] = [node.x, node.y].map(value => value * (1 - 4 * heat));
  }
  fit(nodes, pairs, width, height);
}

/** Stretches the layout over the drawing, and parts the nodes whose labels would overlap. */
function fit(nodes, pairs, width, height) {
  const halfWidth = node => Math.max(node.radius, (node.label.length * LABEL.letterWidth) / 2) + 3;
  for (const [axis, size, margin] of [["x", width, 60], ["y", height, 40]]) {
    const values = nodes.map(node => node[axis]);
    const [least, extent] = [Math.min(...values), Math.max(...values) - Math.min(...values)];
    for (const node of nodes) node[axis] = margin + (size - 2 * margin) * (extent ? (node[axis] - least) / extent : 0.5);
  }
  for (let round = 0; round < 80; round++) {
    for (const [one, other] of pairs) {
      const x = halfWidth(one) + halfWidth(other) - Math.abs(one.x - other.x);
      const y = one.radius + other.radius + LABEL.height + 4 - Math.abs(one.y - other.y);
      if (x <= 0 || y <= 0) continue;
      const [axis, overlap] = x < y ? ["x", x] : ["y", y];
      const step = (one[axis] < other[axis] ? overlap : -overlap) / 2;
      one[axis] -= step;
      other[axis] += step;
    }
    for (const node of nodes) {
      node.x = clamp(node.x, halfWidth(node), width - halfWidth(node));
      node.y = clamp(node.y, node.radius + 3, height - node.radius - LABEL.height - 3);
    }
  }
}

function tieLine({ ends: [one, other], weight }, heaviest, isChosen) {
  const width = 0.6 + 8 * (weight / Math.max(heaviest, 8)) ** 0.75;
  const ends = { x1: one.x, y1: one.y, x2: other.x, y2: other.y };
  return svg("line", { ...ends, "stroke-width": width, class: isChosen && "own" });
}

function tieTable(measure, ties) {
  const rows = ties.slice(0, TIES_IN_TABLE).map(({ ends: [one, other], weight }) => {
    return h("tr", null, h("td", null, `${one.entity.name} – ${other.entity.name}`), h("td", null, number(weight)));
  });
  const headings = h("tr", null, h("th", null, "The strongest ties"), h("th", null, measure));
  return rows.length && h("table", null, h("thead", null, headings), h("tbody", null, rows));
}

