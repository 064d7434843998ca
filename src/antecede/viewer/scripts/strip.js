// A strip has the text from left to right, and a bar wherever an entity is mentioned.

const STRIP = { width: 120, height: 20 };

function stripFrame(kind) {
  return {
    class: kind,
    viewBox: `0 0 ${STRIP.width} ${STRIP.height}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
}

function stripBars({ text }, entity) {
  const counts = new Array(STRIP.width).fill(0);
  for (const { start } of entity.mentions) counts[Math.floor((start / text.length) * STRIP.width)]++;
  const most = Math.max(...counts);
  const bar = (count, place) => {
    const height = STRIP.height * (0.2 + (0.8 * count) / most);
    return count ? `M${place} ${STRIP.height}v${-height.toFixed(1)}h.85V${STRIP.height}z` : "";
  };
  return svg("path", { d: counts.map(bar).join("") });
}

/** The chosen entity's strip also has the chapters and the chosen place, and can be clicked. */
function strip(session, entity) {
  const { text, chapters, place } = session;
  const x = offset => (offset / text.length) * STRIP.width;
  const onclick = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    const offset = ((clientX - box.left) / box.width) * text.length;
    const distance = mention => Math.abs(mention.start - offset);
    session.chooseMention(entity.mentions.reduce((best, each) => (distance(each) < distance(best) ? each : best)));
  };
  const rules = offsets => offsets.map(offset => `M${x(offset)} 0V${STRIP.height}`).join("");
  return svg(
    "svg",
    { ...stripFrame("strip"), onclick },
    svg("path", { class: "chapters", d: rules(chapters.slice(1).map(each => each.start)) }),
    stripBars(session, entity),
    svg("path", { class: "here", d: rules([place.start]) }),
  );
}
