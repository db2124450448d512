// The map that the editor is drawing. No function changes its argument, so undoing is going back to an older value.
// A sketch has a layout's columns (see posts/models/maps.py), and `tokens`.
const PAINTS = { wall: ["ground", "#"], cover: ["ground", "o"], erase: ["ground", "."], fog: ["fog", "?"], uncover: ["fog", "."] };
const THOUSANDTHS = 1000;

export function painted(sketch, tool, squares) {
  const [layer, paint] = PAINTS[tool];
  const all = [...sketch[layer]];
  for (const [column, row] of squares) {
    if (column >= 0 && row >= 0 && column < sketch.columns && row < sketch.rows) all[row * sketch.columns + column] = paint;
  }
  return { ...sketch, [layer]: all.join("") };
}

// It takes no diagonal step, which would leave a gap to shoot through.
export function line([column, row], [lastColumn, lastRow]) {
  const [across, down] = [Math.abs(lastColumn - column), Math.abs(lastRow - row)];
  const squares = [[column, row]];
  for (let [columns, rows] = [0, 0]; columns + rows < across + down; squares.push([column, row])) {
    if ((2 * columns + 1) * down < (2 * rows + 1) * across) [column, columns] = [column + Math.sign(lastColumn - column), columns + 1];
    else [row, rows] = [row + Math.sign(lastRow - row), rows + 1];
  }
  return squares;
}

export function box(one, other, { hollow = false } = {}) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [Math.min(one[axis], other[axis]), Math.max(one[axis], other[axis])]);
  const squares = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (!hollow || [left, right].includes(column) || [top, bottom].includes(row)) squares.push([column, row]);
    }
  }
  return squares;
}

export const withToken = (sketch, key, changes) => ({ ...sketch, tokens: sketch.tokens.map((token) => (token.key === key ? { ...token, ...changes } : token)) });

export const pictureBox = ({ left, top, width, height }) => ({ x: -left / THOUSANDTHS, y: -top / THOUSANDTHS, width: width / THOUSANDTHS, height: height / THOUSANDTHS });

// Each new square takes what lay under its centre. `from` and `to` turn a point of one grid into one of the other.
function regridded(sketch, shape, from, to) {
  const copy = (layer, beyond) => {
    const squares = Array.from({ length: shape.columns * shape.rows }, (_, at) => {
      const [column, row] = from([(at % shape.columns) + 0.5, Math.floor(at / shape.columns) + 0.5]).map(Math.floor);
      return column >= 0 && row >= 0 && column < sketch.columns && row < sketch.rows ? sketch[layer][row * sketch.columns + column] : beyond;
    });
    return squares.join("");
  };
  const moved = (square) => to([square[0] + 0.5, square[1] + 0.5]).map((at, axis) => Math.max(0, Math.min(Math.floor(at), (axis ? shape.rows : shape.columns) - 1)));
  const tokens = sketch.tokens.map((token) => ({ ...token, square: token.square && moved(token.square) }));
  return { ...sketch, ...shape, ground: copy("ground", "."), fog: copy("fog", sketch.fog.includes("?") ? "?" : "."), tokens };
}

// A blank grid grows and shrinks at its right and lower edges.
export function resized(sketch, columns, rows) {
  const unmoved = (point) => point;
  return regridded(sketch, { columns, rows, width: columns * THOUSANDTHS, height: rows * THOUSANDTHS }, unmoved, unmoved);
}

// The grid that a picture would have with `times` as many squares along it, and with a corner on the point `anchor`.
export function gridFor(sketch, times, anchor) {
  const offset = (at, start) => (anchor ? Math.round((at * THOUSANDTHS + start) * times) % THOUSANDTHS : 0);
  const [left, top] = [offset(anchor?.[0], sketch.left), offset(anchor?.[1], sketch.top)].map((at) => Math.max(at, 0));
  const [width, height] = [sketch.width, sketch.height].map((side) => Math.max(1, Math.round(side * times)));
  const count = (length) => Math.max(1, Math.ceil(length / THOUSANDTHS - 0.2));
  // A strip of more than a third of a square before the first line gets squares of its own.
  const [before, above] = [left, top].map((at) => (at > THOUSANDTHS / 3 ? at - THOUSANDTHS : at));
  return { left: before, top: above, width, height, columns: count(width - before), rows: count(height - above) };
}

export function rescaled(sketch, shape) {
  const between = (old, fresh) => ([x, y]) => [
    (((x * THOUSANDTHS + old.left) / old.width) * fresh.width - fresh.left) / THOUSANDTHS,
    (((y * THOUSANDTHS + old.top) / old.height) * fresh.height - fresh.top) / THOUSANDTHS,
  ];
  return regridded(sketch, shape, between(shape, sketch), between(sketch, shape));
}
