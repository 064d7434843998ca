// Small tools for building the page. Strings always go in as text, never as markup.

/** An element. `properties` has attributes, and listeners such as `onclick`; null and false ones are left out. */
function h(tag, properties, ...children) {
  return furnished(document.createElement(tag), properties, children);
}

function svg(tag, properties, ...children) {
  return furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

function furnished(element, properties, children) {
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter(Boolean);
}

/** A button with its shortcut. Its label is also the key by which `redraw` finds it again. */
function button(label, onclick, { key, ...properties } = {}) {
  const shortcut = key && h("kbd", { "aria-hidden": "true" }, key);
  const own = { type: "button", "data-key": label, "aria-keyshortcuts": key, onclick };
  return h("button", { ...own, ...properties }, label, shortcut);
}

/** Replaces a container's content. The focus stays on the control with the same `data-key`, or else close by. */
function redraw(container, ...children) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  container.replaceChildren(...present(children));
  if (!focused || focused.isConnected) return;
  const controls = [...container.querySelectorAll("[data-key]:enabled")];
  const successor = controls.find(each => each.dataset.key === focused.dataset.key);
  (successor ?? container.closest("[tabindex]"))?.focus({ preventScroll: true });
}

/** A list of buttons that is one stop for Tab, however long. The arrow keys move within it. */
function buttonList(buttons) {
  buttons.forEach((each, place) => (each.tabIndex = place ? -1 : 0));
  const onkeydown = event => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + step]?.focus();
  };
  const onfocusin = event => buttons.forEach(each => (each.tabIndex = each === event.target ? 0 : -1));
  return h(
    "ul",
    { class: "rows", onkeydown, onfocusin },
    buttons.map(each => h("li", null, each)),
  );
}

function moreButton(left, onclick) {
  return left > 0 && button(`Show more (${number(left)} left)`, onclick, { class: "more", "data-key": "more" });
}

function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The browser's own storage, which a notebook's sandbox denies and which may be full. */
const storage = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`antecede:${key}`));
    } catch {
      return null;
    }
  },
  /** Returns whether the value was kept. */
  set(key, value) {
    try {
      localStorage.setItem(`antecede:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};

const number = new Intl.NumberFormat("en").format;
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Only a correction is 100% sure. */
function percent(probability) {
  if (probability > 0.995 && probability < 1) return ">99%";
  return probability < 0.005 ? "<1%" : `${Math.round(probability * 100)}%`;
}

/** In a sorted list, the first place at which `isReached` holds. */
function firstWhere(items, isReached) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isReached(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Of items in the order of the text, those that start within a span. */
function startingIn(items, { start, end }) {
  return items.slice(
    firstWhere(items, each => each.start >= start),
    firstWhere(items, each => each.start >= end),
  );
}
