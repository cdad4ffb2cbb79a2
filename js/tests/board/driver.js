/** Uses the board as a person does. A function given to `run` sees `board`, `game` and `all`. */

export class Driver {
  constructor(page) {
    this.page = page;
  }

  run(act, ...given) {
    return this.page.evaluate(act, ...given);
  }

  mount(name, options) {
    return this.run((name, options) => mount(name, options), name, options);
  }

  /** The middle of a square, or of the element that a selector finds. */
  middle(place) {
    const selector = /^[a-h]\d$/.test(place) ? `[data-square=${place}]` : place;
    return this.run((selector) => {
      const board = document.querySelector("trapline-board");
      const box = board.shadowRoot.querySelector(selector).getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    }, selector);
  }

  async click(place) {
    await this.page.mouse.click(...(await this.middle(place)));
  }

  /** Taps each square in a text such as `g3g4 a7a6`. */
  async tap(squares) {
    for (const square of squares.match(/[a-h]\d/g)) await this.click(square);
  }

  /** `to` is a square or a point. */
  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.middle(from)));
    await mouse.down();
    await mouse.move(...(Array.isArray(to) ? to : await this.middle(to)), { steps: 2 });
    await mouse.up();
  }

  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The events of a type since the last call. */
  events(type) {
    return this.run((type) => events.splice(0).filter((event) => event.type === type), type);
  }

  /** The squares that have a mark, in order of name, as one text. */
  async marked(mark) {
    return (await this.data(`[data-marks~=${mark}]`, "square")).sort().join(" ");
  }

  /** The letter on each square, with a dot for none. */
  async letters(squares) {
    let letters = "";
    for (const square of squares.split(" ")) {
      letters += (await this.data(`[data-square=${square}]`, "piece"))[0] || ".";
    }
    return letters;
  }

  /** Each arrow's squares and label, such as `e2e3 1`. */
  arrows() {
    return this.run(() =>
      all("[data-arrow]").map((it) => `${it.dataset.arrow} ${it.textContent}`.trim()),
    );
  }

  data(selector, name) {
    return this.run(
      (selector, name) => all(selector).map((it) => it.dataset[name]),
      selector,
      name,
    );
  }

  label(square) {
    return this.run((square) => all(`[data-square=${square}]`)[0].ariaLabel, square);
  }

  text(selector) {
    return this.run((selector) => all(selector)[0].textContent, selector);
  }
}
