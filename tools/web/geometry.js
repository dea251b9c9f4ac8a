// Where a game's points lie on the square board, in percent of its width.

/** @typedef {{x: number, y: number}} Spot */

export class Geometry {
  /** @type {Map<string, Spot>} */
  spots = new Map();

  /** @param {Game} game */
  constructor({ points }) {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const extent = Math.max(right - left, top - bottom, 2);
    const margin = 6.5 + 26 / extent;
    const unit = (100 - 2 * margin) / extent;
    /** A stone's diameter. */
    this.stone = Math.min(0.7 * unit, 18);
    for (const { name, x, y } of points) {
      this.spots.set(name, {
        x: 50 + (x - (left + right) / 2) * unit,
        y: 50 - (y - (bottom + top) / 2) * unit,
      });
    }
  }

  /** @param {string} point */
  at(point) {
    return this.spots.get(point) ?? { x: 50, y: 50 };
  }

  /**
   * The spot at `distance` from one point toward another.
   * @param {string} from
   * @param {string} to
   * @param {number} distance
   */
  toward(from, to, distance) {
    const [a, b] = [this.at(from), this.at(to)];
    const share = distance / Math.hypot(b.x - a.x, b.y - a.y);
    return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
  }

  /**
   * The point under a spot, if any.
   * @param {Spot} spot
   */
  under({ x, y }) {
    return [...this.spots].find(([, spot]) => Math.hypot(spot.x - x, spot.y - y) < 0.7 * this.stone)?.[0];
  }

  /**
   * Where an arrow key leads: the next point straight on, or else the nearest one on that side.
   * @param {string} from
   * @param {Spot} direction
   */
  next(from, direction) {
    const origin = this.at(from);
    let [best, least] = [from, Infinity];
    for (const [point, spot] of this.spots) {
      const [dx, dy] = [spot.x - origin.x, spot.y - origin.y];
      const along = dx * direction.x + dy * direction.y;
      const across = Math.abs(dx * direction.y - dy * direction.x);
      const cost = along + 100 * across;
      if (along > 0 && cost < least) [best, least] = [point, cost];
    }
    return best;
  }
}

/**
 * The CSS variables that put an element on a spot.
 * @param {Spot} spot
 */
export const placed = ({ x, y }) => ({ "--x": `${x}%`, "--y": `${y}%` });
