// A question with a box to type in and a list of answers. The text stays usable, so an answer can be clicked in it.

const ANSWERS_SHOWN = 30;

class Picker {
  #parts;
  #question = null;
  #answers = [];
  #active = 0;

  constructor(session, parts) {
    this.#parts = parts;
    parts.pickerQuery.addEventListener("input", () => this.#list());
    parts.pickerQuery.addEventListener("keydown", event => this.#key(event));
    parts.picker.addEventListener("keydown", event => event.key === "Escape" && this.close());
    parts.pickerCancel.addEventListener("click", () => this.close());
    session.on("choice", () => this.close());
  }

  /**
   * A question has a `title`, a `hint` and `answers(query)`, each with a `label` and a `take(isTicked)`. It may have a
   * first `query`, an `option` to tick, and `onMention(mention, isTicked)` for a click in the text.
   */
  ask(question) {
    const parts = this.#parts;
    this.close();
    this.#question = question;
    parts.pickerTitle.textContent = question.title;
    parts.pickerHint.textContent = question.hint;
    parts.pickerQuery.value = question.query ?? "";
    parts.pickerTick.checked = true;
    parts.pickerOption.textContent = question.option || "";
    parts.pickerOption.parentElement.hidden = !question.option;
    this.#list();
    this.opener = document.activeElement;
    parts.picker.show();
    parts.pickerQuery.focus();
    parts.pickerQuery.select();
  }

  /** Answers with a mention that was clicked, if the question takes one. */
  offer(mention) {
    const take = this.#question?.onMention;
    if (take) this.#take(isTicked => take(mention, isTicked));
    return Boolean(take);
  }

  close() {
    if (!this.#question) return;
    this.#question = null;
    this.#parts.picker.close();
    (this.opener.isConnected ? this.opener : this.#parts.details).focus({ preventScroll: true });
  }

  #take(take) {
    this.close();
    take(this.#parts.pickerTick.checked);
  }

  #list() {
    this.#answers = this.#question.answers(this.#parts.pickerQuery.value.trim()).slice(0, ANSWERS_SHOWN);
    const options = this.#answers.map(({ label, detail, tint, take }, place) => {
      const properties = { role: "option", id: `answer-${place}`, style: tint, onclick: () => this.#take(take) };
      return h("li", properties, tint && h("i", { class: "dot" }), h("span", null, label), h("small", null, detail));
    });
    this.#parts.pickerAnswers.replaceChildren(...options);
    this.#parts.pickerAnswers.hidden = !options.length;
    this.#parts.pickerQuery.setAttribute("aria-expanded", options.length > 0);
    this.#activate(0);
  }

  #activate(place) {
    const options = [...this.#parts.pickerAnswers.children];
    this.#active = clamp(place, 0, options.length - 1);
    options.forEach((option, each) => option.setAttribute("aria-selected", each === this.#active));
    this.#parts.pickerQuery.setAttribute("aria-activedescendant", options[this.#active]?.id ?? "");
    options[this.#active]?.scrollIntoView({ block: "nearest" });
  }

  #key(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const answer = event.key === "Enter" && !event.isComposing && this.#answers[this.#active];
    if (step || answer) event.preventDefault();
    if (step) this.#activate(this.#active + step);
    if (answer) this.#take(answer.take);
  }
}
