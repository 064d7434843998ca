// The text itself: its offsets, its paragraphs and excerpts from it.

const LONGEST_BLOCK = 4000; // characters; a longer paragraph is drawn in pieces
const NARROWEST_WRAP = 50; // characters; shorter lines are verse or a list
const WIDEST_WRAP = 160;
const OPENS_ITS_OWN_LINE = /^\s*([-*+•>#]+\s|\||\d+[.)]\s|\[?\d\d?:\d\d|<\w|(\p{Lu}[\p{L}.'’-]* ?){1,3}:\s)/u;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;

class SourceText {
  constructor(source) {
    this.source = source;
    this.length = source.length;
    this.shown = unwrapped(source); // of the same length, so that offsets hold in both
    this.blocks = blocksOf(this.shown);
    this.wide = [...source.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map(({ index }, before) => [index - before, index]);
  }

  /** The library counts code points. JavaScript counts an emoji twice. */
  fromPoint(point) {
    return point + firstWhere(this.wide, ([widePoint]) => widePoint >= point);
  }

  toPoint(offset) {
    return offset - firstWhere(this.wide, ([, wideOffset]) => wideOffset >= offset);
  }

  /** The place in `blocks` of the one that holds an offset, or that comes next. */
  blockAt(offset) {
    return Math.min(
      firstWhere(this.blocks, block => block.end > offset),
      this.blocks.length - 1,
    );
  }

  /** A span's words on one line, cut short between words. */
  words({ start, end }, most = 60) {
    const line = this.shown.slice(start, Math.min(end, start + 4 * most)).replace(/\s+/g, " ");
    return line.length <= most ? line : `${line.slice(0, most).replace(/ \S*$/, "")}…`;
  }

  quoted(span) {
    return `“${this.words(span, 40)}”`;
  }

  /** A span in bold, with whole words on both sides. */
  excerpt(span, reach = 36) {
    const [from, to] = [Math.max(0, span.start - reach), span.end + reach];
    let before = this.shown.slice(from, span.start).replace(/\s+/g, " ");
    let after = this.shown.slice(span.end, to).replace(/\s+/g, " ");
    if (from > 0) before = `…${before.replace(/^\S* ?/, "")}`;
    if (to < this.length) after = `${after.replace(/ ?\S*$/, "")}…`;
    return h("span", { class: "excerpt" }, before, h("b", null, this.words(span)), after);
  }

  /** A span without white space at its ends, and with its first and last words whole; or null if it has none. */
  wholeWords({ start, end }) {
    const isInWord = offset =>
      offset > 0 && [-1, 0].every(step => WORD_CHARACTER.test(this.shown[offset + step] ?? ""));
    while (start < end && /\s/.test(this.shown[start])) start++;
    while (start < end && /\s/.test(this.shown[end - 1])) end--;
    if (!WORD_CHARACTER.test(this.shown.slice(start, end))) return null;
    while (isInWord(start)) start--;
    while (isInWord(end)) end++;
    return { start, end };
  }
}

/** The text with a space for each line break that only wraps it. The browser wraps it again, at its own width. */
function unwrapped(source) {
  const text = source.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  const lines = text.split("\n");
  const continued = lines.filter((line, place) => line.trim() && lines[place + 1]?.trim()).map(line => line.trimEnd());
  const lengths = continued.map(line => line.length).sort((one, other) => one - other);
  const width = lengths[Math.floor(lengths.length * 0.9)] ?? 0;
  const endingMidSentence = continued.filter(line => line.length > 0.7 * width && !/[.!?:"”)]$/.test(line));
  if (width < NARROWEST_WRAP || width > WIDEST_WRAP || endingMidSentence.length < 0.4 * continued.length) return text;

  const indent = line => line.length - line.trimStart().length;
  const isWrapped = (line, next) => {
    if (!line.trim() || !next.trim() || indent(next) > indent(line) || OPENS_ITS_OWN_LINE.test(next)) return false;
    return line.trimEnd().length + next.match(/\S+/)[0].length >= 0.8 * width;
  };
  return lines.map((line, place) => (place ? (isWrapped(lines[place - 1], line) ? " " : "\n") : "") + line).join("");
}

/** The paragraphs as spans. A long one is cut at a line break, a sentence's end or a space. */
function blocksOf(text) {
  const blocks = [];
  let place = 0;
  for (const [number, part] of text.split(/(\n\s*\n)/).entries()) {
    let start = place;
    const end = place + part.trimEnd().length;
    place += part.length;
    if (number % 2) continue;
    while (end - start > LONGEST_BLOCK) {
      const piece = text.slice(start, start + LONGEST_BLOCK);
      const cuts = ["\n", ". ", " "].map(mark => piece.lastIndexOf(mark) + mark.length);
      const cut = start + (cuts.find(each => each > LONGEST_BLOCK / 4) ?? LONGEST_BLOCK);
      blocks.push({ start, end: cut, isContinued: true });
      start = cut;
    }
    if (start < end) blocks.push({ start, end });
  }
  return blocks;
}
