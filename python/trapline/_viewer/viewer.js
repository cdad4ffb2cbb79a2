// Defines the element NAME, with the style sheet STYLE. frames.py makes its data.

/** Variations that lie deeper are indented no further. */
const MAX_INDENT = 5;

/** A new element. Children that are strings become text, never markup. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function icon(title, path, onclick) {
  const button = make("button", { type: "button", title, ariaLabel: title, onclick });
  button.innerHTML = `<svg viewBox="0 0 20 20" aria-hidden="true"><path d="${path}"/></svg>`;
  return button;
}

/** A pointer on the edge that each step crosses. Steps across the same edge stand side by side. */
function drawSteps(steps, centres, isNumbered) {
  const edges = steps.map((step) => String([...step].sort()));
  const drawn = steps.map((step, index) => {
    const [[x1, y1], [x2, y2]] = step.map((square) => centres[square]);
    const sharing = edges.flatMap((edge, other) => (edge === edges[index] ? [other] : []));
    const aside = (sharing.indexOf(index) - (sharing.length - 1) / 2) * 36;
    const [x, y] = [(x1 + x2) / 2 + (x1 === x2) * aside, (y1 + y2) / 2 + (y1 === y2) * aside];
    const turn = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    const shape = isNumbered ? "M27 0 8 16H-16V-16H8z" : "M16 0-10 16V-16z";
    const number = isNumbered ? `<text y="9">${index + 1}</text>` : "";
    const pointer = `<path transform="rotate(${turn})" d="${shape}"/>`;
    return `<g class="step" transform="translate(${x} ${y})">${pointer}${number}</g>`;
  });
  return drawn.join("");
}

class Viewer extends HTMLElement {
  connectedCallback() {
    // A notebook takes its outputs out of the page while they are scrolled away.
    if (this.shadowRoot) return;
    this.record = JSON.parse(this.dataset.record);
    const { frames, ply, size } = this.record;
    for (const frame of frames) {
      frame.children = [];
      frame.parent = frames[frame.parent];
      frame.parent?.children.push(frame);
    }
    this.board = make("div", { className: "board" });
    this.caption = make("div", { className: "caption", ariaLive: "polite" });
    this.list = make("div", { className: "list" });
    this.buttons = [
      icon("Start", "M5 4v12M15 4l-6 6 6 6", () => this.press("Home")),
      icon("Previous move", "M13 4l-6 6 6 6", () => this.press("ArrowLeft")),
      icon("Next move", "M7 4l6 6-6 6", () => this.press("ArrowRight")),
      icon("End", "M15 4v12M5 4l6 6-6 6", () => this.press("End")),
      icon("Flip the board", "M6 16V4L3 7m3-3 3 3m5-3v12l-3-3m3 3 3-3", () => this.press("f")),
    ];
    const viewer = make(
      "div",
      { className: "viewer", tabIndex: 0, role: "group", ariaLabel: this.record.title },
      make("div", { className: "game" }, this.board, make("nav", {}, ...this.buttons)),
      make("div", { className: "notes" }, this.heading(), this.list, this.caption),
    );
    viewer.style.setProperty("--size", `${size}px`);
    viewer.onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || !this.press(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    // Otherwise Jupyter takes the keys for its own commands.
    this.dataset.lmSuppressShortcuts = "true";
    this.attachShadow({ mode: "open" }).append(make("style", {}, STYLE), viewer);
    this.listMoves();
    let frame = frames[0];
    for (let played = 0; played < ply; played++) frame = frame.children[0];
    this.show(frame);
    // It may have no size until its output is laid out.
    new ResizeObserver(() => this.scrollList()).observe(this.list);
  }

  heading() {
    const { title, tags } = this.record;
    if (!tags.length) return make("div", { className: "title" }, title);
    const rows = make("dl", {});
    for (const [name, value] of tags) rows.append(make("dt", {}, name), make("dd", {}, value));
    return make("details", {}, make("summary", { className: "title" }, title), rows);
  }

  moveButton(frame) {
    const text = `${frame.label} ${frame.words.join(" ")}${frame.marks}`;
    // The arrow keys reach every move, so Tab need not stop at each.
    const button = make("button", { type: "button", className: "move", tabIndex: -1 }, text);
    button.onclick = () => {
      this.show(frame);
      this.shadowRoot.querySelector(".viewer").focus({ preventScroll: true });
    };
    return button;
  }

  /** Each variation follows the move that it replaces. Nothing nests, however deep the tree. */
  listMoves() {
    const { frames, result } = this.record;
    const note = (text) => (text ? [make("span", { className: "comment" }, text), " "] : []);
    if (frames[0].comment) this.list.append(make("p", {}, ...note(frames[0].comment)));
    const waiting = [[frames[0].children[0], 0]];
    while (waiting.length) {
      let [frame, depth] = waiting.pop();
      if (!frame) continue;
      const line = make("p", { className: depth ? "variation" : "main" }, ...note(frame.intro));
      line.classList.toggle("branch", frame !== frame.parent.children[0]);
      line.style.setProperty("--depth", Math.min(depth, MAX_INDENT));
      this.list.append(line);
      for (; frame; frame = frame.children[0]) {
        frame.button = this.moveButton(frame);
        line.append(frame.button, " ", ...note(frame.comment));
        const [first, ...others] = frame.parent.children;
        if (frame === first && others.length) {
          waiting.push([frame.children[0], depth]);
          for (const other of others.reverse()) waiting.push([other, depth + 1]);
          break;
        }
      }
    }
    if (result) this.list.append(make("p", { className: "result" }, result));
  }

  /** Does what a key stands for, and says whether it stands for anything. */
  press(key) {
    let { frame } = this;
    const siblings = frame.parent?.children ?? [frame];
    const sibling = (step) => siblings.at((siblings.indexOf(frame) + step) % siblings.length);
    if (key === "ArrowLeft") frame = frame.parent ?? frame;
    else if (key === "ArrowRight") frame = frame.children[0] ?? frame;
    else if (key === "ArrowUp") frame = sibling(-1);
    else if (key === "ArrowDown") frame = sibling(1);
    else if (key === "Home") frame = this.record.frames[0];
    else if (key === "End") while (frame.children.length) frame = frame.children[0];
    else if (key === "f") this.record.flipped = !this.record.flipped;
    else return false;
    this.show(frame);
    return true;
  }

  show(frame) {
    this.frame?.button?.removeAttribute("aria-current");
    this.frame = frame;
    frame.button?.setAttribute("aria-current", "true");
    // A button that was disabled would drop the keyboard's focus.
    const [start, previous, next, end] = this.buttons;
    start.ariaDisabled = previous.ariaDisabled = !frame.parent;
    next.ariaDisabled = end.ariaDisabled = !frame.children.length;
    this.drawBoard();
    this.writeCaption();
    this.scrollList();
  }

  drawBoard() {
    const { views, flipped, sprites, isStepped } = this.record;
    const { board, centres, turns } = views[Number(flipped)];
    const { beneath, above, steps, turn, state } = this.frame;
    const draw = (placed) => {
      let shapes = "";
      for (let at = 0; at < placed.length; at += 2) {
        shapes += `<g transform="translate(${centres[placed[at + 1]]})">${sprites[placed[at]]}</g>`;
      }
      return shapes;
    };
    this.board.innerHTML = board;
    this.board.firstChild.ariaLabel = state;
    this.board.querySelector(".beneath").innerHTML = draw(beneath);
    this.board.querySelector(".above").innerHTML =
      draw(above) + drawSteps(steps, centres, isStepped) + (turns[turn] ?? "");
  }

  /** The move in hand with its steps numbered, and the choice of lines from here. */
  writeCaption() {
    const { label, words, marks, score, steps, state, children } = this.frame;
    const isNumbered = this.record.isStepped && steps.length > 0;
    const move = make("p", {}, make("b", {}, label || state));
    words.forEach((word, index) => {
      const number = isNumbered ? [make("span", { className: "number" }, `${index + 1}`)] : [];
      move.append(" ", make("span", { className: isNumbered ? "word" : "" }, ...number, word));
    });
    move.append(make("b", {}, marks), " ", make("span", { className: "score" }, score));
    const choices = make("p", {});
    if (children.length > 1) {
      choices.append("Next:");
      for (const child of children) choices.append(" ", this.moveButton(child));
    }
    this.caption.replaceChildren(move, choices);
  }

  /** Only the list scrolls, never the notebook. */
  scrollList() {
    const { list, frame } = this;
    const top = frame.button?.offsetTop ?? 0;
    const bottom = top + 3 * (frame.button?.offsetHeight ?? 0);
    if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - list.clientHeight / 4;
    }
  }
}

if (!customElements.get(NAME)) customElements.define(NAME, Viewer);
