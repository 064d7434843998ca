// Where the network's nodes go.

const LABEL = { height: 18, letterWidth: 7.2, letters: 22 };

/** Ties pull and nodes repel. Nothing is random, so a book always looks the same. */
function layOut(nodes, ties, width, height) {
  const ROUNDS = 250;
  const pairs = nodes.flatMap((one, place) => nodes.slice(place + 1).map(other => [one, other]));
  const push = ([one, other], distanceOf) => {
    const [dx, dy] = [other.x - one.x, other.y - one.y];
    const distance = Math.hypot(dx, dy) || 1;
    const share = distanceOf(distance) / distance;
    [one.x, one.y, other.x, other.y] = [
      one.x - dx * share,
      one.y - dy * share,
      other.x + dx * share,
      other.y + dy * share,
    ];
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
  for (const [axis, size, margin] of [
    ["x", width, 60],
    ["y", height, 40],
  ]) {
    const values = nodes.map(node => node[axis]);
    const [least, extent] = [Math.min(...values), Math.max(...values) - Math.min(...values)];
    for (const node of nodes)
      node[axis] = margin + (size - 2 * margin) * (extent ? (node[axis] - least) / extent : 0.5);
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
