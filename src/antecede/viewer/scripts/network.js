// The characters and their ties, as a drawing and as a table.

const TIES = {
  conversation: "Quotations that one addresses to the other",
  cooccurrence: "Paragraphs that both are in",
};
const STRONGEST_TIES_EACH = 4; // that are drawn for a character who is not chosen
const TIES_IN_TABLE = 15;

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
