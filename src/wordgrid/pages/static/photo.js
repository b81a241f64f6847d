// A board from a photo, a screenshot or a PDF. The server reads it, and this shows the answers on it.

import { $, controlOf, present, sentences, svg, targetOf } from "./dom.js";
import { showProblem } from "./problem.js";
import { upload } from "./server.js";

const MARGIN = 1.2; // cells of the picture that are shown around the grid

export class Photo {
  #onRead;
  #language;
  #onOtherFile;
  #doubts = /** @type {Set<number>} */ (new Set());
  /** @type {AbortController | undefined} */
  #pending;
  /** @type {(Reply.Pictured & {pitch: number, url: string, hasBonuses?: boolean}) | null} */
  #read = null;
  #marks = svg("g");
  expectsBonuses = false; // whether the chosen game has them

  /**
   * @param {HTMLSelectElement} language
   * @param {(reading: Reply.Pictured, unsure: number[]) => void} onRead
   * @param {(file: File) => void} onOtherFile Is given a text file or a workbook.
   */
  constructor(language, onRead, onOtherFile) {
    this.#language = language;
    this.#onRead = onRead;
    this.#onOtherFile = onOtherFile;
    $("choose-photo").addEventListener("click", () => $("photo-file").click());
    $("photo-file").addEventListener("change", (event) => {
      const target = controlOf(event);
      if (target.files?.[0]) this.#send(target.files[0]);
      target.value = "";
    });
    addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    addEventListener(
      "drop",
      (event) => controlOf(event).type !== "file" && this.#take(event, present(event.dataTransfer)),
    );
    // Cells that are copied from a spreadsheet come as a picture too, but their text is exact.
    addEventListener(
      "paste",
      (event) =>
        !event.clipboardData?.getData("text/plain").includes("\t") &&
        this.#take(event, present(event.clipboardData)),
      true,
    );
    $("on-photo").addEventListener("click", () => this.#reveal($("photo").hasAttribute("hidden")));
    $("photo").addEventListener("click", (event) => {
      const target = targetOf(event);
      if (!target.dataset.at) return;
      this.#reveal(false);
      $("tiles").children[Number(target.dataset.at)].focus({ preventScroll: true });
    });
  }

  /**
   * @param {Event} event
   * @param {DataTransfer} transfer
   */
  #take(event, { files: [file] }) {
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    this.#send(file);
  }

  /** @param {File} file */
  async #send(file) {
    if (/\.(txt|md|json|csv|tsv|xls[xm])$/i.test(file.name)) {
      this.#onOtherFile(file);
      return;
    }
    this.#pending?.abort();
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    const query = new URLSearchParams(
      this.#language.value ? { language: this.#language.value } : {},
    );
    showProblem("");
    $("picture").classList.add("reading");
    try {
      const reading = await upload(`api/picture?${query}`, file, signal);
      await this.#lay(reading, signal);
      const width = reading.board[0].length;
      this.#onRead(
        reading,
        reading.unsure.map(([row, column]) => row * width + column),
      );
    } catch (error) {
      if (!signal.aborted) showProblem(/** @type {Failure} */ (error).message, $("choose-photo"));
    }
    if (!signal.aborted) $("picture").classList.remove("reading");
  }

  /**
   * @param {Reply.Pictured} reading
   * @param {AbortSignal} signal
   */
  async #lay(reading, signal) {
    const bytes = Uint8Array.from(atob(reading.image), (character) => character.charCodeAt(0));
    const image = Object.assign(new Image(), {
      src: URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" })),
    });
    await image.decode();
    signal.throwIfAborted();
    this.forget();
    const points = reading.centres.flat();
    const pitch = Math.hypot(...[0, 1].map((axis) => points[1][axis] - points[0][axis]));
    const [[left, right], [top, bottom]] = [image.width, image.height].map((side, axis) => {
      const along = points.map((point) => point[axis]);
      return [
        Math.max(0, Math.min(...along) - MARGIN * pitch),
        Math.min(side, Math.max(...along) + MARGIN * pitch),
      ];
    });
    this.#read = { ...reading, pitch, url: image.src };
    $("photo").setAttribute("viewBox", [left, top, right - left, bottom - top].join(" "));
    $("photo").replaceChildren(
      svg("image", { href: image.src, width: image.width, height: image.height }),
      this.#marks,
      ...points.map(([cx, cy], at) => svg("circle", { cx, cy, r: pitch / 2, "data-at": at })),
    );
  }

  forget() {
    if (this.#read) URL.revokeObjectURL(this.#read.url);
    this.#read = null;
    $("from-photo").hidden = true;
    $("photo-details").textContent = "";
    this.#reveal(false);
    this.#markDoubts();
  }

  /**
   * The picture belongs to the board for as long as most of their tiles agree.
   * @param {Rows} rows
   * @param {number[]} unsure
   */
  follow(rows, unsure) {
    this.#doubts = new Set(unsure);
    if (!this.#read) return this.#markDoubts();
    const read = this.#read.board;
    const sameShape = rows.length === read.length && rows[0].length === read[0].length;
    const differing = rows
      .flat()
      .filter((tile, at) => tile?.[0]?.toLowerCase() !== read.flat()[at]?.[0]);
    if (!sameShape || 2 * differing.length > rows.flat().length) return this.forget();
    this.#read.hasBonuses = rows.flat().some((tile) => tile?.includes(":"));
    return this.#markDoubts();
  }

  #markDoubts() {
    const doubts = this.#doubts;
    for (const cells of [$("tiles").children, $("photo").querySelectorAll("[data-at]")]) {
      for (const [at, cell] of [...cells].entries())
        cell.classList.toggle("unsure", doubts.has(at));
    }
    for (const [at, tile] of [...$("tiles").children].entries()) {
      tile.ariaDescription = doubts.has(at) ? "unsure" : null;
    }
    if (!this.#read) return;
    const lacksBonuses = this.expectsBonuses && !this.#read.hasBonuses;
    $("photo-note").textContent = [
      doubts.size > 0 && `Check the ${doubts.size > 1 ? `${doubts.size} cells` : "cell"} in red.`,
      lacksBonuses ? "No bonus was read. Tap a tile to give it one." : "Tap a cell to correct it.",
    ]
      .filter(Boolean)
      .join(" ");
    $("photo-details").textContent = sentences(
      this.#read.note && `the picture’s reader ${this.#read.note}`,
    );
    $("from-photo").hidden = false;
  }

  /** @param {boolean} shown */
  #reveal(shown) {
    $("photo").toggleAttribute("hidden", !shown);
    $("frame").hidden = shown;
    $("on-photo").ariaPressed = String(shown);
  }

  /** @param {Path[]} paths */
  draw(paths) {
    if (!this.#read) return;
    const { centres, pitch } = this.#read;
    this.#marks.replaceChildren(
      ...paths
        .filter((path) => path.length)
        .flatMap((path, at) => {
          const points = path.map(([row, column]) => centres[row][column]);
          const style = { class: `answer colour-${at % 5}`, "stroke-width": pitch * 0.62 };
          const [cx, cy] = points[0];
          return [
            svg("polyline", { ...style, points: [points[0], ...points].join(" ") }),
            svg("circle", { ...style, cx, cy, r: pitch * 0.08 }),
          ];
        }),
    );
  }

  /**
   * A path that bends has a numbered ring round each letter, so that it can be followed on any
   * ground.
   * @param {Path} path
   */
  drawInOrder(path) {
    if (!this.#read) return;
    const { centres, pitch } = this.#read;
    const points = path.map(([row, column]) => centres[row][column]);
    const radius = 0.34 * pitch;
    const links = points.slice(1).map(([x, y], at) => {
      const [fromX, fromY] = points[at];
      const share = radius / Math.hypot(x - fromX, y - fromY);
      const [dx, dy] = [share * (x - fromX), share * (y - fromY)];
      return `M${fromX + dx} ${fromY + dy}L${x - dx} ${y - dy}`;
    });
    const rings = points.map(
      ([x, y]) =>
        `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`,
    );
    const d = [...links, ...rings].join("");
    this.#marks.replaceChildren(
      svg("path", { class: "halo", d, "stroke-width": 0.13 * pitch }),
      svg("path", { class: "route", d, "stroke-width": 0.07 * pitch }),
      ...points.flatMap(([x, y], at) => [
        svg("circle", {
          class: at ? "order" : "order first",
          cx: x + 0.3 * pitch,
          cy: y + 0.3 * pitch,
          r: 0.16 * pitch,
        }),
        svg("text", { x: x + 0.3 * pitch, y: y + 0.3 * pitch, "font-size": 0.22 * pitch }, at + 1),
      ]),
    );
  }
}
