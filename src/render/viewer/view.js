// Drawing. Only offsets from the square in the middle become floating-point numbers.

const canvas = document.getElementById("board");
const pen = canvas.getContext("2d");
const KINDS = [undefined, ...Object.keys(data.art)];
const [SMALLEST, LARGEST, SMALLEST_DRAWN] = [1.5, 120, 7];

const view = {
  // The square in the middle, the point in it that is the very middle, and pixels to a square.
  middle: [0n, 0n, 0n],
  within: [0.5, 0.5],
  scale: 30,
  cursor: null,

  pan(across, up) {
    [across, up].forEach((squares, axis) => {
      const whole = Math.floor(this.within[axis] + squares);
      this.within[axis] += squares - whole;
      this.middle[axis] += BigInt(whole);
    });
  },

  // Keeps the point under the given pixel still.
  zoom(factor, [x, y] = [canvas.clientWidth / 2, canvas.clientHeight / 2]) {
    const scale = Math.min(LARGEST, Math.max(SMALLEST, this.scale * factor));
    const gain = 1 / this.scale - 1 / scale;
    this.pan((x - canvas.clientWidth / 2) * gain, (canvas.clientHeight / 2 - y) * gain);
    this.scale = scale;
  },

  centre(square) {
    [this.middle, this.within] = [[...square], [0.5, 0.5]];
  },

  fit(low, high) {
    const [files, ranks] = [0, 1].map((axis) => Number(high[axis] - low[axis]) + 3);
    this.centre(low.map((at, axis) => floorDivide(at + high[axis], 2n)));
    this.within = [files, ranks].map((count) => (count % 2 ? 0.5 : 1));
    this.scale = Math.max(SMALLEST, Math.min(64, canvas.clientWidth / files, canvas.clientHeight / ranks));
  },

  // The pixel at the top left of a square.
  corner(square) {
    const [x, y] = [0, 1].map((axis) => Number(square[axis] - this.middle[axis]) - this.within[axis]);
    return [canvas.clientWidth / 2 + x * this.scale, canvas.clientHeight / 2 - (y + 1) * this.scale];
  },

  squareAt([x, y]) {
    const offsets = [x - canvas.clientWidth / 2, canvas.clientHeight / 2 - y];
    const step = (axis) => BigInt(Math.floor(offsets[axis] / this.scale + this.within[axis]));
    return [this.middle[0] + step(0), this.middle[1] + step(1), this.middle[2]];
  },

  // The corners of what is in sight, with a margin in pixels.
  window(margin = 0) {
    const [right, bottom] = [canvas.clientWidth + margin, canvas.clientHeight + margin];
    return [this.squareAt([-margin, bottom]), this.squareAt([right, -margin])];
  },
};

// The starting position near the view, a byte to a square. It is listed again only when left.
let sheet = null;

function sheetFor(low, high) {
  if (!sheet || !isInside(low, sheet.low, sheet.high) || !isInside(high, sheet.low, sheet.high)) {
    const [from, to] = view.window(200);
    const [files, ranks] = [0, 1].map((axis) => Number(to[axis] - from[axis]) + 1);
    const kinds = new Uint8Array(files * ranks);
    const place = ([x, y]) => Number(y - from[1]) * files + Number(x - from[0]);
    const whole = eachPiece(from, to, (square, piece) => (kinds[place(square)] = KINDS.indexOf(piece)));
    sheet = { low: from, high: to, files, kinds, place, whole };
  }
  return sheet;
}

// Calls `visit` with the file and rank, counted from `low`, and the piece of each occupied square.
function eachInSight(low, high, visit) {
  const { files, kinds: start, place, ...limits } = sheetFor(low, high);
  const kinds = start.slice();
  for (let at = 0; game.swept.length && at < kinds.length; at++) {
    if (kinds[at] && game.isSwept([limits.low[0] + BigInt(at % files), limits.low[1] + BigInt(Math.floor(at / files))])) kinds[at] = 0;
  }
  for (const { square, piece } of game.changed.values()) {
    if (isInside(square, limits.low, limits.high)) kinds[place(square)] = KINDS.indexOf(piece);
  }
  const [first, lastFile, lastRank] = [place(low), Number(high[0] - low[0]), Number(high[1] - low[1])];
  for (let rank = 0; rank <= lastRank; rank++) {
    for (let file = 0; file <= lastFile; file++) {
      const kind = kinds[first + rank * files + file];
      if (kind) visit(file, rank, KINDS[kind]);
    }
  }
}

const sprites = new Map();

function sprite(piece) {
  const size = Math.ceil(view.scale * devicePixelRatio);
  if (sprites.get(piece)?.width !== size) {
    const image = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const brush = Object.assign(image.getContext("2d"), { lineJoin: "round", lineCap: "round" });
    brush.scale(size / 100, size / 100);
    for (const { path, fill, stroke, width } of data.art[piece]) {
      if (fill) Object.assign(brush, { fillStyle: fill }).fill(new Path2D(path));
      if (stroke) Object.assign(brush, { strokeStyle: stroke, lineWidth: width }).stroke(new Path2D(path));
    }
    sprites.set(piece, image);
  }
  return sprites.get(piece);
}

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

function drawSquares(low, high) {
  const { scale } = view;
  const [left, top] = view.corner([low[0], high[1]]);
  const [width, height] = [canvas.clientWidth + 2 * scale, canvas.clientHeight + 2 * scale];
  pen.fillStyle = colour(scale < SMALLEST_DRAWN ? "dark" : "light");
  pen.fillRect(0, 0, width, height);
  if (scale < SMALLEST_DRAWN) return;
  // Under the even-odd rule, alternate files and alternate ranks make a chequer.
  pen.beginPath();
  const first = Number((low[0] + high[1] + low[2]) & 1n);
  for (let x = left + scale; x < width; x += 2 * scale) pen.rect(x, top, scale, height);
  for (let y = top + first * scale; y < height; y += 2 * scale) pen.rect(left, y, width, scale);
  pen.fillStyle = colour("dark");
  pen.fill("evenodd");
}

function drawPieces(low, high) {
  const [{ scale }, [left, top]] = [view, view.corner(low)];
  const dots = { white: new Path2D(), red: new Path2D(), black: new Path2D(), void: new Path2D() };
  const sides = Object.fromEntries(KINDS.slice(1).map((piece) => [piece, dots[piece.split(" ")[0]]]));
  eachInSight(low, high, (file, rank, piece) => {
    const [x, y] = [left + file * scale, top - rank * scale];
    if (scale < SMALLEST_DRAWN || piece === "void") sides[piece].rect(x, y, scale, scale);
    else pen.drawImage(sprite(piece), x, y, scale, scale);
  });
  for (const [side, fillStyle] of [["white", "#fff"], ["red", "#c8322b"], ["black", "#1a1a1a"], ["void", data.art.void[0].fill]]) {
    Object.assign(pen, { fillStyle }).fill(dots[side]);
  }
}

function tint(fillStyle, alpha, each) {
  Object.assign(pen, { fillStyle, globalAlpha: alpha }).beginPath();
  each((square) => square[2] === view.middle[2] && pen.rect(...view.corner(square), view.scale, view.scale));
  pen.fill();
  pen.globalAlpha = 1;
}

function drawArrow(from, to) {
  if (from[2] !== view.middle[2] && to[2] !== view.middle[2]) return;
  const [[x0, y0], [x1, y1]] = [from, to].map((square) => view.corner(square).map((at) => at + view.scale / 2));
  const [length, width] = [Math.hypot(x1 - x0, y1 - y0), Math.max(2, view.scale / 8)];
  if (!(length > 0 && length < 1e9)) return;
  const tip = Math.max(length - view.scale / 3, length / 2);
  const neck = Math.max(0, tip - 2.6 * width);
  pen.save();
  pen.translate(x0, y0);
  pen.rotate(Math.atan2(y1 - y0, x1 - x0));
  pen.beginPath();
  for (const [along, across] of [[0, 0.5], [neck, 0.5], [neck, 1.5], [tip, 0], [neck, -1.5], [neck, -0.5], [0, -0.5]]) {
    pen.lineTo(along, across * width);
  }
  Object.assign(pen, { fillStyle: "#c0281ccc" }).fill();
  pen.restore();
}

function drawRulers(low, high) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const label = (number) => (String(number).length > 14 ? `…${String(number).slice(-9)}` : String(number));
  pen.font = "12px system-ui, sans-serif";
  const room = (axis) => Math.max(...[low, high].map((corner) => pen.measureText(label(corner[axis])).width));
  const ticks = function* (axis, pixels) {
    const every = BigInt([1, 2, 5, 10, 20, 50, 100, 200].find((squares) => squares * view.scale >= pixels) ?? 500);
    for (let at = floorDivide(low[axis], every) * every; at <= high[axis]; at += every) yield at;
  };
  const margin = room(1) + 8;
  Object.assign(pen, { fillStyle: colour("paper"), globalAlpha: 0.88 });
  pen.fillRect(0, 0, margin, height - 20);
  pen.fillRect(0, height - 20, width, 20);
  Object.assign(pen, { fillStyle: colour("ink"), globalAlpha: 1, textBaseline: "middle", textAlign: "center" });
  for (const x of ticks(0, room(0) + 12)) {
    const [across, half] = [view.corner([x, low[1]])[0] + view.scale / 2, pen.measureText(label(x)).width / 2];
    // A number that the edge cuts short would read as another.
    if (half <= across && across <= width - half) pen.fillText(label(x), across, height - 9);
  }
  pen.textAlign = "right";
  for (const y of ticks(1, 24)) {
    const down = view.corner([low[0], y])[1] + view.scale / 2;
    if (down < height - 26) pen.fillText(label(y), margin - 4, down);
  }
  document.getElementById("pointed").style.left = `${margin + 6}px`;
}

// Tints the outermost gadget of the piece under the cursor, and gives words for what is there.
function pointOut(square, low, high) {
  const home = game.home(square);
  const found = home && startingAt(home);
  if (!found) return `(${spell(square)})`;
  const gadgets = chain(found.gadget);
  if (gadgets.length) {
    tint(colour("accent"), 0.3, (visit) => eachSquareOfGadget(gadgets[0], found.values, low, high, visit));
  }
  const owner = gadgets.map((gadget) => gadgetName(gadget, found.values)).join(" › ");
  return `(${spell(square)}) ${found.piece}${owner && ` of ${owner}`}`;
}

function draw() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  Object.assign(canvas, { width, height });
  pen.scale(devicePixelRatio, devicePixelRatio);
  const [[low, high], last] = [view.window(), moves[game.ply - 1]];
  drawSquares(low, high);
  tint("#f2c12e", 0.65, (visit) => {
    marks.filter((mark) => !mark.to).forEach((mark) => eachSquare(mark.from, low, high, visit));
    if (last) [last.from, last.to].forEach(visit);
  });
  const words = view.cursor ? pointOut(view.cursor, low, high) : "";
  drawPieces(low, high);
  for (const { from, to } of marks.filter((mark) => mark.to)) {
    eachSquare(from, low, high, (square, values) => drawArrow(square, to.point.map((form) => evaluate(form, values))));
  }
  for (const { from, to } of last?.legs ?? []) drawArrow(from, to);
  if (view.cursor) {
    Object.assign(pen, { strokeStyle: colour("accent"), lineWidth: 2 }).strokeRect(...view.corner(view.cursor), view.scale, view.scale);
  }
  drawRulers(low, high);
  const layer = data.dimensions === 3 && !words ? `z = ${view.middle[2]}` : "";
  const text = sheet.whole ? words || layer : "Some pieces here are too hard to list, and are not drawn.";
  const pointed = document.getElementById("pointed");
  if (pointed.textContent !== text) pointed.textContent = text;
}

let drawing = 0;

function redraw() {
  cancelAnimationFrame(drawing);
  drawing = requestAnimationFrame(draw);
}
