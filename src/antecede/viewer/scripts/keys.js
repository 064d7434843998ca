// The keyboard. One table gives both the shortcuts and their help.

/** Each has its keys, what they do in words, and a function of the viewer and the key's place among them. */
const SHORTCUTS = {
  Reading: [
    [["ArrowLeft", "ArrowRight"], "Previous, next mention", (viewer, place) => viewer.stepMention(place ? 1 : -1)],
    [["p", "n"], "Previous, next of this entity", (viewer, place) => viewer.panel.step(place ? 1 : -1)],
    [["f", "l"], "First, last of this entity", (viewer, place) => viewer.panel.step(place ? Infinity : -Infinity)],
    [["a"], "Its antecedent", viewer => viewer.goToAntecedent()],
    [["Q", "q"], "Previous, next quotation", (viewer, place) => viewer.stepQuotation(place ? 1 : -1)],
    [["/"], "Search the entities", viewer => viewer.search()],
    [["Escape"], "Choose nothing", viewer => viewer.session.choose({})],
    [["?"], "This list", viewer => viewer.parts.help.togglePopover()],
  ],
  Correcting: [
    [["c"], "Go to the least sure link", viewer => viewer.check()],
    [["y"], "It is right", viewer => viewer.confirm()],
    [["m"], "It is wrong: move it to another entity", viewer => viewer.actions.move()],
    [["x"], "It is no mention", viewer => viewer.actions.remove()],
    [["i"], "Make words a mention", viewer => viewer.actions.add(viewer.offset)],
    [["g"], "Merge this entity with another", viewer => viewer.actions.merge()],
    [["r"], "Rename this entity", viewer => viewer.actions.rename()],
    [["s"], "Set the quotation’s speaker", viewer => viewer.actions.setSpeaker()],
    [["u", "U"], "Undo, redo", (viewer, place) => (place ? viewer.queue.redo() : viewer.queue.undo())],
  ],
};
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", Escape: "Esc", Q: "Shift Q", U: "Shift U" };

/** The keys work wherever the focus is, except where they are being typed. */
function listenToKeys(viewer, signal) {
  const onKey = event => {
    const isTyping = event.target.closest?.("input, select, textarea, dialog") || !viewer.parts.panel.checkVisibility();
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    const key = isUndo ? (event.shiftKey ? "U" : "u") : event.key;
    const isTheBrowsers =
      !isUndo && (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && key.startsWith("Arrow")));
    const shortcut = Object.values(SHORTCUTS)
      .flat()
      .find(([keys]) => keys.includes(key));
    if (!shortcut || isTyping || isTheBrowsers) return;
    if (key !== "Escape") event.preventDefault(); // which also closes the help
    const [keys, , act] = shortcut;
    act(viewer, keys.indexOf(key));
  };
  document.addEventListener("keydown", onKey, { signal });
}

function keyHelp() {
  const row = ([keys, meaning]) => [
    h(
      "dt",
      null,
      keys.map(key => h("kbd", null, KEY_NAMES[key] ?? key)),
    ),
    h("dd", null, meaning),
  ];
  return Object.entries(SHORTCUTS).map(([heading, rows]) =>
    h("div", null, h("h2", null, heading), h("dl", null, rows.map(row))),
  );
}
